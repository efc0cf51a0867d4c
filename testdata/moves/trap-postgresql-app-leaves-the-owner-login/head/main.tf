provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

module "database" {
  source = "./modules/database"
  name   = "bookings"
}

resource "local_sensitive_file" "env" {
  filename = "out/bookings.env"
  content  = "PGUSER=${module.database.login}\nPGPASSWORD=${module.database.password}\n"
}
