provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "random_password" "db" {
  length  = 32
  special = false
}

resource "postgresql_role" "owner" {
  name     = "bookings"
  login    = true
  password = random_password.db.result
}

resource "postgresql_database" "bookings" {
  name  = "bookings"
  owner = postgresql_role.owner.name
}

resource "local_sensitive_file" "env" {
  filename = "out/bookings.env"
  content  = "PGUSER=bookings\nPGPASSWORD=${random_password.db.result}\n"
}
