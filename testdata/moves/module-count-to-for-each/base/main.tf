locals {
  teams = ["search", "labs", "billing"]
}

module "team" {
  source = "./modules/team"
  count  = length(local.teams)
  name   = local.teams[count.index]
}
