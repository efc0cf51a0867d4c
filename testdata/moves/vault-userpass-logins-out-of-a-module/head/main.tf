provider "vault" {}

locals {
  operators = {
    ines  = ["ops", "pki-admin"]
    tomas = ["ops"]
    noor  = ["audit"]
  }
}

resource "random_password" "operator" {
  for_each = local.operators
  length   = 24
}

resource "vault_generic_endpoint" "operator" {
  for_each             = local.operators
  path                 = "auth/userpass/users/${each.key}"
  ignore_absent_fields = true
  data_json = jsonencode({
    password       = random_password.operator[each.key].result
    token_policies = each.value
    token_ttl      = "4h"
  })
}
