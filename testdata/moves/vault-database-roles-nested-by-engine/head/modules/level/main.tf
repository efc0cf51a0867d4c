variable "backend" {}

variable "level" {}

resource "vault_database_secret_backend_role" "this" {
  backend             = var.backend
  name                = var.level
  db_name             = "primary"
  default_ttl         = 3600
  creation_statements = ["CREATE ROLE \"{{name}}\" LOGIN PASSWORD '{{password}}' IN ROLE app_${var.level}"]
}

resource "vault_policy" "this" {
  name = "${var.backend}-${var.level}"
  policy = jsonencode({
    path = {
      "${var.backend}/creds/${var.level}" = {
        capabilities = ["read"]
      }
    }
  })
}
