provider "kubernetes" {}

locals {
  workloads = {
    search = {
      namespace = "search"
      name      = "api"
    }
    orders = {
      namespace = "orders"
      name      = "api"
    }
    mailer = {
      namespace = "orders"
      name      = "mailer"
    }
  }
}

module "scaling" {
  source    = "./modules/scaling"
  workloads = local.workloads
}

module "availability" {
  source    = "./modules/availability"
  workloads = local.workloads
}
