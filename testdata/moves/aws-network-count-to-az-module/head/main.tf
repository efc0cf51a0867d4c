provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  vpc_id = "vpc-0b1c77a2f94e3d015"
  azs    = ["eu-west-1a", "eu-west-1b"]
}

module "zone" {
  source   = "./modules/zone"
  for_each = toset(local.azs)
  az       = each.key
  vpc_id   = local.vpc_id
  cidr     = cidrsubnet("10.40.0.0/16", 8, index(local.azs, each.key))
}
