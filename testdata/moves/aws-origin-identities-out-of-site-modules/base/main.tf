provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "docs_site" {
  source = "./modules/site"
  name   = "docs"
}

module "shop_site" {
  source = "./modules/site"
  name   = "shop"
}
