module "authority" {
  source = "./modules/authority"
  name   = "Example internal CA"
}

module "certificate" {
  source   = "./modules/certificate"
  for_each = toset(["consul", "nomad", "vault"])
  host     = "${each.key}.example.com"
  issuer   = module.authority.issuer
}
