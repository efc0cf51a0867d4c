provider "kubernetes" {}

module "signing" {
  source  = "./modules/key_pair"
  host    = "portal.example.com"
  purpose = "signing"
  uses    = ["digital_signature"]
}

module "encryption" {
  source  = "./modules/key_pair"
  host    = "portal.example.com"
  purpose = "encryption"
  uses    = ["key_encipherment"]
}

resource "kubernetes_secret_v1" "saml" {
  metadata {
    name      = "portal-saml"
    namespace = "portal"
  }
  data = merge(module.signing.files, module.encryption.files)
}
