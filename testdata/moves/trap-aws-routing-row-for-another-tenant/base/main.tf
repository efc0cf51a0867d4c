provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  tenants = ["contoso", "fabrikam", "northwind"]
}

resource "aws_dynamodb_table_item" "route" {
  count      = length(local.tenants)
  table_name = "tenant-routing"
  hash_key   = "tenant"
  item = jsonencode({
    tenant = {
      S = local.tenants[count.index]
    }
    cell = {
      S = "cell-1"
    }
  })
}

resource "aws_account_alternate_contact" "billing" {
  alternate_contact_type = "BILLING"
  name                   = "Finance desk"
  title                  = "Team"
  email_address          = "finance@example.com"
  phone_number           = "+12025550100"
}

resource "aws_account_alternate_contact" "oncall" {
  alternate_contact_type = "OPERATIONS"
  name                   = "Platform on-call"
  title                  = "Team"
  email_address          = "oncall@example.com"
  phone_number           = "+12025550101"
}
