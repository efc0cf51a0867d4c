provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

provider "aws" {
  alias                       = "northwind"
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  default_tags {
    tags = {
      Customer = "northwind"
    }
  }
}

provider "aws" {
  alias                       = "tailspin"
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  default_tags {
    tags = {
      Customer = "tailspin"
    }
  }
}

resource "aws_kms_key" "audit_trail" {
  description         = "Audit trail"
  enable_key_rotation = true
}

# Northwind's contract has ended. Its provider stays until its key is gone.
module "exports" {
  source = "./modules/export_key"
  providers = {
    aws = aws.tailspin
  }
}
