provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "time_rotating" "etl" {
  rotation_years = 2
}

resource "time_rotating" "dashboards" {
  rotation_years = 2
}

resource "random_password" "etl" {
  length = 32
  keepers = {
    period = time_rotating.etl.id
  }
}

resource "random_password" "dashboards" {
  length = 32
  keepers = {
    period = time_rotating.dashboards.id
  }
}

resource "postgresql_role" "etl" {
  name     = "etl"
  login    = true
  password = random_password.etl.result
}

resource "postgresql_role" "dashboards" {
  name     = "dashboards"
  login    = true
  password = random_password.dashboards.result
}
