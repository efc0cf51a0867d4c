provider "kubernetes" {}

provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

module "importer" {
  source    = "./modules/job_credentials"
  name      = "importer"
  namespace = "stock"
}
