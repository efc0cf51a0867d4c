provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "customer" {
  source   = "./modules/customer"
  for_each = toset(["fabrikam", "northwind"])
  name     = each.key
}

resource "aws_sns_topic" "operations" {
  name = "ops-alerts"
}

resource "aws_ebs_volume" "fabrikam_export" {
  availability_zone = "eu-west-1a"
  size              = 200
  type              = "gp3"
  tags = {
    Name     = "customer-export"
    Customer = "fabrikam"
  }
}
