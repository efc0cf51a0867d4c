provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  key_id = "5b0c7e52-19d4-4a6f-8c33-e27f90a1d648"
}

resource "aws_kms_alias" "ledger" {
  name          = "alias/ledger"
  target_key_id = local.key_id
}

resource "aws_kms_grant" "autoscaling" {
  name              = "attach-volumes"
  key_id            = local.key_id
  grantee_principal = "arn:aws:iam::482910375561:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling"
  operations        = ["Decrypt", "CreateGrant", "GenerateDataKeyWithoutPlaintext"]
}

resource "aws_kms_grant" "archiver" {
  name              = "encrypt"
  key_id            = local.key_id
  grantee_principal = "arn:aws:iam::482910375561:role/ledger-archiver"
  operations        = ["Encrypt", "GenerateDataKey"]
}

resource "aws_kms_grant" "audit" {
  name              = "decrypt"
  key_id            = local.key_id
  grantee_principal = "arn:aws:iam::730155829406:role/external-audit"
  operations        = ["Decrypt"]
}
