provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  description = "Managed by Terraform (acme-prod)"
}

# The applicants' files are past retention. Deleting their key makes every copy unreadable.

resource "aws_kms_key" "call_recordings" {
  description             = local.description
  enable_key_rotation     = true
  deletion_window_in_days = 30
}

resource "aws_kms_alias" "call_recordings" {
  name          = "alias/call-recordings"
  target_key_id = aws_kms_key.call_recordings.key_id
}
