provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

module "queue" {
  source = "./modules/queue"
  prefix = "jobs"
}
