provider "postgresql" {
  expected_version = "16.0.0"
}

module "readers" {
  source   = "./modules/readers"
  name     = "analyst"
  database = "shop"
  schema   = "sales"
  creators = ["loader", "migrations"]
  columns = {
    suppliers = ["id", "country"]
  }
}
