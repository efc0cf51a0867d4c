locals {
  teams = ["search", "billing"]
}

module "team" {
  source = "./modules/app"
  count  = length(local.teams)
  name   = local.teams[count.index]
}
