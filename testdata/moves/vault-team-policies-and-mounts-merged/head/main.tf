provider "vault" {}

module "team" {
  source   = "./modules/team"
  for_each = toset(["legal", "design"])
  name     = each.key
}
