locals {
  teams = ["search", "ads"]
}

module "namespaces" {
  source = "./modules/namespaces"
  names  = local.teams
}

module "guardrails" {
  source     = "./modules/guardrails"
  namespaces = local.teams
  depends_on = [module.namespaces]
}
