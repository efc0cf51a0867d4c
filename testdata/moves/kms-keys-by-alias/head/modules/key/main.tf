variable "alias" {
  type = string
}

resource "aws_kms_key" "this" {
  deletion_window_in_days = 14
}

resource "aws_kms_alias" "this" {
  name          = format("alias/%s", var.alias)
  target_key_id = aws_kms_key.this.arn
}
