provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "random_password" "web" {
  length  = 28
  special = false
}

resource "random_password" "jobs" {
  length  = 28
  special = false
}

resource "random_password" "bi" {
  length  = 28
  special = false
}

resource "postgresql_role" "web" {
  name     = "storefront"
  login    = true
  password = random_password.web.result
}

resource "postgresql_role" "jobs" {
  name     = "worker"
  login    = true
  password = random_password.jobs.result
}

resource "postgresql_role" "bi" {
  name     = "analyst"
  login    = true
  password = random_password.bi.result
}

resource "local_sensitive_file" "userlist" {
  filename = "out/userlist.txt"
  content  = "\"storefront\" \"${random_password.web.result}\"\n\"worker\" \"${random_password.jobs.result}\"\n\"analyst\" \"${random_password.bi.result}\"\n"
}
