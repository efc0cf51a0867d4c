variable "name" {}

resource "aws_kms_key" "this" {
  description         = "Customer data key"
  enable_key_rotation = true
  tags = {
    Name     = "customer-data"
    Customer = var.name
  }
}

resource "aws_kms_alias" "this" {
  name          = "alias/customer/${var.name}"
  target_key_id = aws_kms_key.this.key_id
}

resource "aws_sqs_queue" "inbox" {
  name              = "${var.name}-inbox"
  kms_master_key_id = aws_kms_key.this.arn
}
