provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "payments" {
  source = "./modules/work-queue"
  name   = "payments"
  fifo   = true
}

module "receipts" {
  source = "./modules/work-queue"
  name   = "receipts"
}
