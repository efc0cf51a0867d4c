locals {
  sites = {
    leeds  = "10.61.0.0/24"
    gdansk = "10.63.0.0/24"
  }
}

module "edge" {
  source   = "./modules/edge-site"
  for_each = local.sites
  name     = each.key
  cidr     = each.value
}

output "host_keys" {
  value = [for site in module.edge : site.host_key]
}
