provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "acl_id" {
  default = "acl-0b72e41c9d3a5f680"
}

module "data_tier" {
  source = "./modules/acl"
  name   = "data"
  acl_id = var.acl_id
  rules = {
    postgres = {
      number = 100
      egress = false
      ports  = [5432, 5432]
    }
    replies = {
      number = 100
      egress = true
      ports  = [1024, 65535]
    }
    ssh = {
      number = 110
      egress = false
      ports  = [22, 22]
    }
    https = {
      number = 120
      egress = true
      ports  = [443, 443]
    }
  }
}
