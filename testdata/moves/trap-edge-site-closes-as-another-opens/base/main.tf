locals {
  sites = [{
    name = "leeds"
    cidr = "10.61.0.0/24"
    }, {
    name = "bristol"
    cidr = "10.62.0.0/24"
  }]
}

module "site" {
  source = "./modules/edge-site"
  count  = length(local.sites)
  name   = local.sites[count.index].name
  cidr   = local.sites[count.index].cidr
}

output "host_keys" {
  value = module.site[*].host_key
}
