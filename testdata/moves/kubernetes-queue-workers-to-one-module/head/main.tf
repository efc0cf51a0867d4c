provider "kubernetes" {}

locals {
  workers = {
    mailer = {
      queue    = "mail"
      replicas = 2
    }
    thumbnailer = {
      queue    = "images"
      replicas = 4
    }
  }
}

module "worker" {
  source   = "./modules/worker"
  for_each = local.workers
  name     = each.key
  queue    = each.value.queue
  replicas = each.value.replicas
  image    = "registry.example.com/worker:3.9.0"
}
