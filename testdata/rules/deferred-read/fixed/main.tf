module "dns" {
  source = "./modules/dns"
  ttl    = 300
}

module "web" {
  source     = "./modules/web"
  zone       = module.dns.zone
}
