provider "kubernetes" {}

module "storage" {
  source     = "./modules/storage"
  class_name = "fast"
}
