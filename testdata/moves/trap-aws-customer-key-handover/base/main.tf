provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  customers = toset(["contoso", "northwind"])
}

resource "aws_kms_key" "customer" {
  for_each            = local.customers
  description         = "Customer data key"
  enable_key_rotation = true
  tags = {
    Name     = "customer-data"
    Customer = each.key
  }
}

resource "aws_kms_alias" "customer" {
  for_each      = local.customers
  name          = "alias/customer/${each.key}"
  target_key_id = aws_kms_key.customer[each.key].key_id
}

resource "aws_sqs_queue" "inbox" {
  for_each          = local.customers
  name              = "${each.key}-inbox"
  kms_master_key_id = aws_kms_key.customer[each.key].arn
}

resource "aws_sns_topic" "alerts" {
  name = "ops-alerts"
}

resource "aws_ebs_volume" "contoso_export" {
  availability_zone = "eu-west-1a"
  size              = 200
  type              = "gp3"
  tags = {
    Name     = "customer-export"
    Customer = "contoso"
  }
}
