provider "google" {
  project = "acme-intranet"
}

module "app_password" {
  source = "./modules/password"
  length = 32
}

module "reporting_password" {
  source = "./modules/password"
  length = 32
}

resource "google_sql_database" "surveys" {
  name     = "surveys"
  instance = "surveys-pg"
}

resource "google_sql_user" "app" {
  name     = "app"
  instance = "surveys-pg"
  password = module.app_password.value
}

resource "google_sql_user" "reporting" {
  name     = "reporting"
  instance = "warehouse-pg"
  password = module.reporting_password.value
}
