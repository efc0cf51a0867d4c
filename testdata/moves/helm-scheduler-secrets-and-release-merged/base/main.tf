provider "helm" {}

module "secrets" {
  source = "./modules/secrets"
  names  = ["web", "db"]
}

module "release" {
  source    = "./modules/release"
  fernet    = module.secrets.fernet
  passwords = module.secrets.passwords
}
