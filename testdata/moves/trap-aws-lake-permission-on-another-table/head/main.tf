provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  analyst = "arn:aws:iam::482910375561:role/analyst"
}

module "analysts" {
  source    = "./modules/lake_reader"
  principal = local.analyst
  tables    = ["orders", "refunds", "shipments"]
}
