module "authority" {
  source = "./modules/authority"
  name   = "Acme Remote Access"
}

module "vpn" {
  source    = "./modules/server"
  host      = "gateway.example.com"
  authority = module.authority.signer
}
