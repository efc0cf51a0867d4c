variable "release" {}

resource "tls_private_key" "oidc" {
  algorithm = "ED25519"
}

resource "random_password" "hash_pepper" {
  length = 32
}

resource "terraform_data" "version" {
  input = var.release
}

output "secrets" {
  value = {
    OIDC_KEY = tls_private_key.oidc.private_key_pem
    PEPPER   = random_password.hash_pepper.result
  }
  sensitive = true
}
