variable "extensions" {}

variable "schemas" {}

module "db" {
  source = "../db"
  name   = "maps"
}

resource "postgresql_extension" "this" {
  count    = length(var.extensions)
  name     = var.extensions[count.index]
  database = module.db.name
}

resource "postgresql_schema" "this" {
  count    = length(var.schemas)
  name     = var.schemas[count.index]
  database = module.db.name
  owner    = module.db.owner
}
