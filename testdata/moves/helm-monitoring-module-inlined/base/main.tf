provider "helm" {}

provider "kubernetes" {}

module "monitoring" {
  source    = "./modules/monitoring"
  retention = "15d"
}
