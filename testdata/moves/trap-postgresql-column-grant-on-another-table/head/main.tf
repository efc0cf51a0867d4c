provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

module "support" {
  source   = "./modules/column_reader"
  role     = "support"
  database = "shop"
  reads = {
    orders = {
      table   = "orders"
      columns = ["status", "id"]
    }
    contacts = {
      table   = "newsletter_signups"
      columns = ["id", "email"]
    }
  }
}
