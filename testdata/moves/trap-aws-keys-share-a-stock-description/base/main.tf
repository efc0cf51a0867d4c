provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  description = "Managed by Terraform (acme-prod)"
}

resource "aws_kms_key" "applicant_files" {
  description             = local.description
  enable_key_rotation     = true
  deletion_window_in_days = 30
}

resource "aws_kms_alias" "applicant_files" {
  name          = "alias/applicant-files"
  target_key_id = aws_kms_key.applicant_files.key_id
}
