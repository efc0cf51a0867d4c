provider "vault" {}

module "platform" {
  source = "./modules/platform"
  mount  = "apps"
}
