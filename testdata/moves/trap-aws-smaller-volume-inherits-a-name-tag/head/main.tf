provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "forge" {
  source = "./modules/forge"
  name   = "forge"
  zone   = "eu-west-1a"
  subnet = "subnet-03a1f7c52d9e8b460"
}
