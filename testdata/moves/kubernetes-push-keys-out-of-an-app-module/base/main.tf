provider "kubernetes" {}

module "social" {
  source    = "./modules/app"
  namespace = "social"
}
