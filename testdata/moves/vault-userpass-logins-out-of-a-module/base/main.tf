provider "vault" {}

module "ines" {
  source   = "./modules/login"
  username = "ines"
  policies = ["ops"]
}

module "tomas" {
  source   = "./modules/login"
  username = "tomas"
  policies = ["ops"]
}

module "noor" {
  source   = "./modules/login"
  username = "noor"
  policies = ["audit"]
}
