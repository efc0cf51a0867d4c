provider "kubernetes" {}

module "broker" {
  source    = "./modules/broker"
  count     = 2
  namespace = ["orders", "telemetry"][count.index]
}
