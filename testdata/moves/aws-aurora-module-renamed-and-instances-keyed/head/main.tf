provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "orders_db" {
  source    = "./modules/aurora"
  name      = "orders"
  retention = 14
  instances = {
    "1" = "db.r6g.large"
    "2" = "db.r6g.xlarge"
  }
}
