provider "helm" {}

module "calls" {
  source       = "./modules/meet"
  web_replicas = 2
}
