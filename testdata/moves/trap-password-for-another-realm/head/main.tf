module "secrets" {
  source = "./modules/secrets"
  length = 32
}

resource "local_sensitive_file" "directory" {
  filename = "out/directory.json"
  content = jsonencode({
    realm    = "PARTNERS.EXAMPLE"
    password = module.secrets.bind
  })
}

resource "local_sensitive_file" "cache" {
  filename = "out/cache.json"
  content = jsonencode({
    logLevel = "info"
    workers  = 4
    password = module.secrets.cache
  })
}
