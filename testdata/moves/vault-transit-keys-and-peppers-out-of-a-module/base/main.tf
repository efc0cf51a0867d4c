provider "vault" {}

module "accounts" {
  source = "./modules/app_crypto"
  app    = "accounts"
}

module "forum" {
  source = "./modules/app_crypto"
  app    = "forum"
}
