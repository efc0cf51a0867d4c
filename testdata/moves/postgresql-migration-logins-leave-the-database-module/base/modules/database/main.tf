variable "name" {}

resource "postgresql_role" "owner" {
  name = "${var.name}_owner"
}

resource "postgresql_database" "this" {
  name  = var.name
  owner = postgresql_role.owner.name
}

resource "random_password" "app" {
  length  = 32
  special = false
}

resource "postgresql_role" "app" {
  name     = "${var.name}_app"
  login    = true
  password = random_password.app.result
}

resource "random_password" "migrator" {
  length  = 32
  special = false
}

resource "postgresql_role" "migrator" {
  name     = "${var.name}_migrator"
  login    = true
  password = random_password.migrator.result
}

resource "postgresql_grant_role" "migrator_is_owner" {
  role       = postgresql_role.migrator.name
  grant_role = postgresql_role.owner.name
}

resource "vault_kv_secret_v2" "migrator" {
  mount = "ci"
  name  = "db/${var.name}"
  data_json = jsonencode({
    username = postgresql_role.migrator.name
    password = random_password.migrator.result
  })
}
