provider "google" {
  project = "acme-shop"
}

module "service" {
  source = "./modules/monitored_service"
  for_each = {
    checkout = 0.995
    search   = 0.95
  }
  name = each.key
  goal = each.value
}
