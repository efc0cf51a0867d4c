provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

module "login" {
  source = "./modules/rotating_login"
  for_each = {
    etl        = 10
    dashboards = 40
  }
  name        = each.key
  connections = each.value
}
