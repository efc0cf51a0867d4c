provider "kubernetes" {}

module "bootstrap" {
  source = "./modules/bootstrap"
  pool   = "gpu-workers"
}
