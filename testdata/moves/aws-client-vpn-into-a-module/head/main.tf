provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  certificate = "arn:aws:acm:eu-west-1:482910375561:certificate/5b1e7c02-93d4-4a6f-8e21-0c7f3a9d6b48"
  saml        = "arn:aws:iam::482910375561:saml-provider/staff"
}

module "remote_access" {
  source      = "./modules/client_vpn"
  certificate = local.certificate
  saml        = local.saml
  subnets = {
    a = "subnet-0a41c7e92b5d3f608"
    b = "subnet-07d3b9f1e6a2c4851"
  }
  access = {
    engineering = "10.20.0.0/16"
    helpdesk    = "10.20.0.0/16"
  }
}
