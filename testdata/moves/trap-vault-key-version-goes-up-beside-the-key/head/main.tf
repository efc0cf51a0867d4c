provider "vault" {}

module "signing" {
  source = "./modules/signing_keys"
  bytes  = 32
}

# Key version 4. Links that were signed with version 3 must stop working.
resource "vault_kv_secret_v2" "download" {
  mount = "apps"
  name  = "links/download"
  data_json = jsonencode({
    version = 4
    key     = module.signing.download
  })
}

resource "vault_kv_secret_v2" "unsubscribe" {
  mount = "apps"
  name  = "links/unsubscribe"
  data_json = jsonencode({
    version = 1
    key     = module.signing.unsubscribe
  })
}
