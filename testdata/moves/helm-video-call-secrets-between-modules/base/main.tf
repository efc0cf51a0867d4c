provider "helm" {}

module "secrets" {
  source = "./modules/secrets"
  length = 24
}

module "meet" {
  source            = "./modules/meet"
  focus_password    = module.secrets.focus
  bridge_password   = module.secrets.bridge
  recorder_password = module.secrets.recorder
}
