provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_kms_key" "ledger" {
  enable_key_rotation     = true
  deletion_window_in_days = 30
}

resource "aws_kms_alias" "ledger" {
  name          = "alias/ledger"
  target_key_id = aws_kms_key.ledger.key_id
}

resource "aws_ebs_volume" "ledger" {
  availability_zone = "eu-west-1a"
  size              = 200
  type              = "gp3"
  encrypted         = true
  kms_key_id        = aws_kms_key.ledger.arn
  tags = {
    Name = "ledger-journal"
  }
}

resource "aws_cloudwatch_log_group" "ledger" {
  name              = "/acme/ledger"
  retention_in_days = 365
  kms_key_id        = aws_kms_key.ledger.arn
}
