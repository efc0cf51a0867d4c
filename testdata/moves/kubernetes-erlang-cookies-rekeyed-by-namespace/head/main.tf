provider "kubernetes" {}

module "broker" {
  source    = "./modules/broker"
  for_each  = toset(["orders", "telemetry"])
  namespace = each.key
}
