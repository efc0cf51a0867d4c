provider "github" {
  owner = "acme"
}

locals {
  sre    = ["ada", "linus", "ken"]
  mobile = ["ada", "grace"]
}

resource "github_team" "sre" {
  name    = "platform"
  privacy = "closed"
}

resource "github_team" "mobile" {
  name    = "mobile"
  privacy = "closed"
}

resource "github_team_membership" "sre" {
  count    = length(local.sre)
  team_id  = github_team.sre.id
  username = local.sre[count.index]
}

resource "github_team_membership" "mobile" {
  count    = length(local.mobile)
  team_id  = github_team.mobile.id
  username = local.mobile[count.index]
}
