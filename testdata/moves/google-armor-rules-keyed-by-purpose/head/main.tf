provider "google" {
  project = "acme-shop"
}

module "armor" {
  source = "./modules/armor"
  rules = {
    office = {
      priority = 100
      action   = "allow"
      ranges   = ["192.0.2.0/25"]
    }
    monitoring = {
      priority = 200
      action   = "allow"
      ranges   = ["192.0.2.128/25"]
    }
    scrapers = {
      priority = 300
      action   = "deny(403)"
      ranges   = ["198.51.100.0/24", "203.0.113.0/24"]
    }
  }
}
