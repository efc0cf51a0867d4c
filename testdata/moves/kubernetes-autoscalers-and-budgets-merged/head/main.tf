provider "kubernetes" {}

module "workload" {
  source = "./modules/workload"
  for_each = {
    "search/api"    = 24
    "orders/api"    = 10
    "orders/mailer" = 10
  }
  namespace    = split("/", each.key)[0]
  name         = split("/", each.key)[1]
  max_replicas = each.value
}
