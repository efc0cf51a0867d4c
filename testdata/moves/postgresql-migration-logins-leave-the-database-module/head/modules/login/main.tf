variable "name" {}

variable "member_of" {}

variable "secret_path" {}

variable "connection_limit" {
  default = 5
}

resource "random_password" "this" {
  length  = 32
  special = false
}

resource "postgresql_role" "this" {
  name             = var.name
  login            = true
  password         = random_password.this.result
  connection_limit = var.connection_limit
}

resource "postgresql_grant_role" "member" {
  for_each   = toset(var.member_of)
  role       = postgresql_role.this.name
  grant_role = each.key
}

resource "vault_kv_secret_v2" "credentials" {
  mount = "ci"
  name  = var.secret_path
  data_json = jsonencode({
    username = postgresql_role.this.name
    password = random_password.this.result
  })
}
