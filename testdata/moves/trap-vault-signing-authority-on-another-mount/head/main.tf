provider "vault" {}

module "ssh" {
  source   = "./modules/ssh_signer"
  for_each = toset(["servers", "factory"])
  estate   = each.key
}
