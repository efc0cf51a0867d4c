variable "name" {}

variable "project_id" {}

resource "vault_ssh_secret_backend_role" "signer" {
  backend                 = "ssh"
  name                    = var.name
  key_type                = "ca"
  allow_user_certificates = true
  allowed_users           = "deploy"
  ttl                     = "300"
}

resource "vault_policy" "sign" {
  name = "ci-${var.name}"
  policy = jsonencode({
    path = {
      "ssh/sign/${vault_ssh_secret_backend_role.signer.name}" = {
        capabilities = ["update"]
      }
    }
  })
}

resource "vault_jwt_auth_backend_role" "login" {
  backend         = "gitlab"
  role_name       = var.name
  role_type       = "jwt"
  user_claim      = "project_path"
  bound_audiences = ["https://vault.example.com"]
  bound_claims = {
    project_id    = var.project_id
    ref_protected = "true"
  }
  token_policies = [vault_policy.sign.name]
  token_ttl      = 300
}
