provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  key_id = "5b0c7e52-19d4-4a6f-8c33-e27f90a1d648"
}

module "key_access" {
  source = "./modules/key_access"
  alias  = "ledger"
  key_id = local.key_id
  grants = {
    autoscaling = {
      name       = "attach-volumes"
      role       = "aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling"
      operations = ["Decrypt", "CreateGrant", "GenerateDataKeyWithoutPlaintext"]
    }
    archiver = {
      name       = "encrypt"
      role       = "ledger-archiver"
      operations = ["Encrypt", "GenerateDataKey"]
    }
    fraud = {
      name       = "decrypt"
      role       = "fraud-scoring"
      operations = ["Decrypt"]
    }
  }
}
