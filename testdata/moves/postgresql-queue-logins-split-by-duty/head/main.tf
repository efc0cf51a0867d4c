provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

module "producer" {
  source = "./modules/login"
  name   = "jobs_producer"
}

module "worker" {
  source      = "./modules/login"
  name        = "jobs_worker"
  connections = 40
}
