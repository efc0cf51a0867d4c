provider "github" {
  owner = "acme"
}

module "environment" {
  source   = "./modules/environment"
  for_each = toset(["production", "demo"])
  name     = each.key
}

resource "github_team" "sales_engineers" {
  name        = "Sales Engineers"
  description = "May approve deployments"
}
