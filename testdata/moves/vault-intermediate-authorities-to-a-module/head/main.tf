provider "vault" {}

module "intermediate" {
  source = "./modules/intermediate-ca"
  for_each = {
    services = 259200
    devices  = 2592000
  }
  name    = each.key
  max_ttl = each.value
}
