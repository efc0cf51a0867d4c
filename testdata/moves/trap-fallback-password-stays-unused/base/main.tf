provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "random_password" "login" {
  length  = 32
  special = false
}

resource "postgresql_role" "invoicing" {
  name     = "invoicing"
  login    = true
  password = random_password.login.result
}

resource "local_sensitive_file" "pgpass" {
  filename = "out/pgpass"
  content  = "db.example.com:5432:*:invoicing:${random_password.login.result}\n"
}
