provider "vault" {}

module "platform" {
  source = "./modules/platform"
  mount  = "apps"
}

module "web" {
  source = "./modules/web_app"
  mount  = "apps"
  app    = "storefront"
}
