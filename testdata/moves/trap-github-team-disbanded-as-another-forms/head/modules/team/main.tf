variable "name" {}

variable "description" {}

variable "members" {}

variable "repositories" {}

resource "github_team" "this" {
  name        = var.name
  description = var.description
  privacy     = "closed"
}

resource "github_team_membership" "this" {
  for_each = toset(var.members)
  team_id  = github_team.this.id
  username = each.key
}

resource "github_team_repository" "this" {
  for_each   = toset(var.repositories)
  team_id    = github_team.this.id
  repository = each.key
  permission = "push"
}
