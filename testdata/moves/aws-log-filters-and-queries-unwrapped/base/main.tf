provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "orders_logs" {
  source  = "./modules/logs"
  service = "orders"
}

module "billing_logs" {
  source  = "./modules/logs"
  service = "billing"
}
