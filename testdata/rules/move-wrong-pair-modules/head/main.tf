locals {
  teams = ["search", "billing"]
}

module "team" {
  source   = "./modules/app"
  for_each = toset(local.teams)
  name     = each.key
}

moved {
  from = module.team[0]
  to   = module.team["billing"]
}

moved {
  from = module.team[1]
  to   = module.team["search"]
}
