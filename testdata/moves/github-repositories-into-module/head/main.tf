resource "github_team" "core" {
  name        = "Core Developers"
  privacy     = "closed"
  description = "Owns the shop"
}

resource "github_team_membership" "core" {
  for_each = {
    dev-one = "maintainer"
    dev-two = "member"
  }
  team_id  = github_team.core.id
  username = each.key
  role     = each.value
}

module "repository" {
  source   = "./modules/repository"
  for_each = toset(["shop-api", "shop-web", "shop-app"])
  name     = each.key
  team_id  = github_team.core.id
}
