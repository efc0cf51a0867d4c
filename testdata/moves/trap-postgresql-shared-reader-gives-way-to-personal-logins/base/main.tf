provider "postgresql" {
  username         = "postgres"
  sslmode          = "disable"
  expected_version = "16.0.0"
}

provider "vault" {}

resource "random_password" "app" {
  length  = 32
  special = false
}

resource "postgresql_role" "app" {
  name     = "shop_app"
  login    = true
  password = random_password.app.result
}

# One login for everybody in support.
resource "random_password" "readonly" {
  length  = 32
  special = false
}

resource "postgresql_role" "readonly" {
  name     = "support"
  login    = true
  password = random_password.readonly.result
}

resource "postgresql_grant" "readonly" {
  database    = "shop"
  schema      = "public"
  role        = postgresql_role.readonly.name
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "vault_kv_secret_v2" "readonly" {
  mount = "kv"
  name  = "teams/support/shop-db"
  data_json = jsonencode({
    username = postgresql_role.readonly.name
    password = random_password.readonly.result
  })
}
