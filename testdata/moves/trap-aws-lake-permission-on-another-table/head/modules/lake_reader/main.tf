variable "principal" {}

variable "tables" {}

resource "aws_lakeformation_permissions" "database" {
  principal   = var.principal
  permissions = ["DESCRIBE"]
  database {
    name = "sales"
  }
}

resource "aws_lakeformation_permissions" "table" {
  count       = length(var.tables)
  principal   = var.principal
  permissions = var.tables[count.index] == "shipments" ? ["SELECT", "DESCRIBE"] : ["SELECT"]
  table {
    database_name = "sales"
    name          = var.tables[count.index]
  }
}
