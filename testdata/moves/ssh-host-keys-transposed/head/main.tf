locals {
  hosts = toset(["backup", "git", "jump"])
}

module "ed25519" {
  source    = "./modules/host_keys"
  algorithm = "ED25519"
  hosts     = local.hosts
}

module "ecdsa" {
  source    = "./modules/host_keys"
  algorithm = "ECDSA"
  curve     = "P256"
  hosts     = local.hosts
}
