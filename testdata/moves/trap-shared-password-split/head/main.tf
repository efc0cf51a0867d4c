resource "local_sensitive_file" "env" {
  for_each = toset(["api", "worker", "cron", "cache"])
  filename = "env/${each.key}.env"
  content  = "PASSWORD=${local.passwords[each.key]}\n"
}

# The API keeps the password that was shared.
module "api" {
  source = "./modules/login"
  length = 24
}

module "worker" {
  source = "./modules/login"
  length = 24
}

module "cron" {
  source = "./modules/login"
  length = 24
}

module "cache" {
  source = "./modules/login"
  length = 24
}

locals {
  passwords = {
    api    = module.api.password
    worker = module.worker.password
    cron   = module.cron.password
    cache  = module.cache.password
  }
}
