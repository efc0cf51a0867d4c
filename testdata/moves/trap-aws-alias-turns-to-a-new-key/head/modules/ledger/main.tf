variable "name" {}

resource "aws_kms_key" "ledger" {
  enable_key_rotation     = true
  deletion_window_in_days = 30
}

resource "aws_kms_key" "storage" {
  enable_key_rotation     = true
  deletion_window_in_days = 30
}

resource "aws_kms_alias" "ledger" {
  name          = "alias/${var.name}"
  target_key_id = aws_kms_key.ledger.key_id
}

resource "aws_ebs_volume" "journal" {
  availability_zone = "eu-west-1a"
  size              = 200
  type              = "gp3"
  encrypted         = true
  kms_key_id        = aws_kms_key.storage.arn
  tags = {
    Name = "${var.name}-journal"
  }
}

resource "aws_cloudwatch_log_group" "this" {
  name              = "/acme/${var.name}"
  retention_in_days = 365
  kms_key_id        = aws_kms_key.storage.arn
}
