provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  hosts = {
    git  = "10.12.4.10"
    ldap = "10.12.4.11"
  }
}

module "dns" {
  source = "./modules/dns"
  domain = "example.com"
  vpc_id = "vpc-07c3e1a9f5b24d860"
  hosts  = local.hosts
}
