provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "db" {
  source         = "./modules/aurora"
  name           = "orders"
  retention      = 7
  instance_count = 2
  instance_class = "db.r6g.large"
}
