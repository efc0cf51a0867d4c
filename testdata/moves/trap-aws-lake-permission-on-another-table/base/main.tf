provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  analyst = "arn:aws:iam::482910375561:role/analyst"
}

locals {
  tables = ["orders", "refunds", "customers"]
}

resource "aws_lakeformation_permissions" "database" {
  principal   = local.analyst
  permissions = ["DESCRIBE"]
  database {
    name = "sales"
  }
}

resource "aws_lakeformation_permissions" "analysts" {
  count       = 3
  principal   = local.analyst
  permissions = ["SELECT"]
  table {
    database_name = "sales"
    name          = local.tables[count.index]
  }
}
