provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "random_password" "invoicing" {
  length  = 32
  special = false
}

module "invoicing" {
  source   = "./modules/login"
  name     = "invoicing"
  password = random_password.invoicing.result
}

resource "local_sensitive_file" "pgpass" {
  filename = "out/pgpass"
  content  = "db.example.com:5432:*:invoicing:${module.invoicing.password}\n"
}
