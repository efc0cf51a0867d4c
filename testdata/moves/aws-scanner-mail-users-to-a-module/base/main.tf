provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  send = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = ["ses:SendRawEmail"]
      Resource = "*"
    }]
  })
}

resource "aws_iam_user" "reception_scanner" {
  name = "smtp-reception"
}

resource "aws_iam_user" "warehouse_scanner" {
  name = "smtp-warehouse"
}

resource "aws_iam_access_key" "reception_scanner" {
  user = aws_iam_user.reception_scanner.name
}

resource "aws_iam_access_key" "warehouse_scanner" {
  user = aws_iam_user.warehouse_scanner.name
}

resource "aws_iam_user_policy" "reception_send" {
  name   = "send"
  user   = aws_iam_user.reception_scanner.name
  policy = local.send
}

resource "aws_iam_user_policy" "warehouse_send" {
  name   = "send"
  user   = aws_iam_user.warehouse_scanner.name
  policy = local.send
}

output "reception_password" {
  value     = aws_iam_access_key.reception_scanner.ses_smtp_password_v4
  sensitive = true
}

output "warehouse_password" {
  value     = aws_iam_access_key.warehouse_scanner.ses_smtp_password_v4
  sensitive = true
}
