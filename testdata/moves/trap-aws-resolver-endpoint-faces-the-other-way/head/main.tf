provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  subnets        = ["subnet-03a1f7c52d9e8b460", "subnet-0c84e2b19f7a3d655"]
  security_group = "sg-07d2c5a91e3b4f806"
}

module "dns" {
  source         = "./modules/hybrid_dns"
  prefix         = "core"
  subnets        = local.subnets
  security_group = local.security_group
  blocked        = ["ads.example.net.", "tracker.example.org."]
}
