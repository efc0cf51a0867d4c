provider "kubernetes" {}

module "tuning" {
  source = "./modules/tuning"
  proxy  = "http://proxy.example.com:3128"
}
