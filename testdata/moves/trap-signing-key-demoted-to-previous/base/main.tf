resource "tls_private_key" "jwt" {
  algorithm = "ED25519"
}

resource "kubernetes_secret_v1" "jwt" {
  metadata {
    name      = "jwt"
    namespace = "auth"
  }
  data = {
    "signing.pem" = tls_private_key.jwt.private_key_pem
  }
}
