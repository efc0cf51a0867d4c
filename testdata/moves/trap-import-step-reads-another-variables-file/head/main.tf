variable "dataset" {}

module "setup" {
  source  = "./modules/setup"
  dataset = var.dataset
}
