provider "kubernetes" {}

module "saml" {
  source = "./modules/saml"
  host   = "portal.example.com"
}

resource "kubernetes_secret_v1" "saml" {
  metadata {
    name      = "portal-saml"
    namespace = "portal"
  }
  data = module.saml.files
}
