provider "github" {
  owner = "acme"
}

locals {
  rows = csvdecode(file("${path.module}/members.csv"))
}

resource "github_team" "this" {
  for_each    = toset(local.rows[*].team)
  name        = each.key
  privacy     = "closed"
  description = "Managed in members.csv"
}

resource "github_team_membership" "this" {
  for_each = { for r in local.rows : "${r.team}:${r.user}" => r }
  team_id  = github_team.this[each.value.team].id
  username = each.value.user
  role     = each.value.role
}
