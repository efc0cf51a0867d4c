provider "vault" {}

module "mfa" {
  source = "./modules/mfa"
  for_each = {
    staff       = "ldap"
    contractors = "userpass"
  }
  audience = each.key
  method   = each.value
}
