provider "postgresql" {
  sslmode          = "disable"
  expected_version = "16.0.0"
}

provider "kubernetes" {}

module "loader" {
  source = "./modules/job_login"
  role   = "etl"
}

module "janitor" {
  source = "./modules/job_login"
  role   = "purge"
}
