provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "pool" {
  source   = "./modules/user_pool"
  for_each = toset(["acme-b2c", "acme-b2b"])
  name     = each.key
}
