provider "postgresql" {
  expected_version = "16.0.0"
  superuser        = false
}

resource "postgresql_role" "analyst" {
  name = "analyst"
}

module "db" {
  source = "./modules/database"
  for_each = {
    invoices = {
      name       = "billing"
      extensions = []
    }
    customers = {
      name       = "crm"
      extensions = ["pg_trgm", "unaccent"]
    }
  }
  name       = each.value.name
  extensions = each.value.extensions
  readers    = [postgresql_role.analyst.name]
}
