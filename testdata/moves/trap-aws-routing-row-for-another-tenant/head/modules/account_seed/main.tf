variable "tenants" {}

resource "aws_dynamodb_table_item" "route" {
  count      = length(var.tenants)
  table_name = "tenant-routing"
  hash_key   = "tenant"
  item = jsonencode({
    tenant = {
      S = var.tenants[count.index]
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
  alternate_contact_type = "SECURITY"
  name                   = "Platform on-call"
  title                  = "Team"
  email_address          = "oncall@example.com"
  phone_number           = "+12025550101"
}
