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

resource "aws_kms_key" "audit" {
  description         = "Audit trail"
  enable_key_rotation = true
}

resource "aws_kms_key" "exports" {
  provider            = aws.northwind
  description         = "Customer export encryption"
  enable_key_rotation = true
}
