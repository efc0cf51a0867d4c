resource "tls_private_key" "active" {
  algorithm = "ED25519"
}

resource "tls_private_key" "retiring" {
  algorithm = "ED25519"
}

resource "kubernetes_secret_v1" "jwt" {
  metadata {
    name      = "jwt"
    namespace = "auth"
  }
  data = {
    "signing.pem"  = tls_private_key.active.private_key_pem
    "previous.pem" = tls_private_key.retiring.private_key_pem
  }
}
