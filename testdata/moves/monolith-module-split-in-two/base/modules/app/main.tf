variable "release" {}

resource "tls_private_key" "k1" {
  algorithm = "ED25519"
}

resource "tls_private_key" "k2" {
  algorithm = "ED25519"
}

resource "random_password" "pepper" {
  length = 32
}

resource "random_password" "smtp" {
  length = 32
}

resource "terraform_data" "release" {
  input = var.release
}

output "secrets" {
  value = {
    OIDC_KEY      = tls_private_key.k1.private_key_pem
    DKIM_KEY      = tls_private_key.k2.private_key_pem
    PEPPER        = random_password.pepper.result
    SMTP_PASSWORD = random_password.smtp.result
  }
  sensitive = true
}
