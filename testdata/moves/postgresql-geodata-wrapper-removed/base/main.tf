provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

module "geo" {
  source     = "./modules/geo"
  extensions = ["postgis", "hstore"]
  schemas    = ["tiles", "routing"]
}
