locals {
  tenants = ["retail", "wholesale"]
}

module "tenant" {
  source   = "./modules/tenant"
  for_each = toset(local.tenants)
  name     = each.key
}
