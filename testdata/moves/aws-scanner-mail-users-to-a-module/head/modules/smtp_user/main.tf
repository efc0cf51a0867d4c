variable "device" {}

resource "aws_iam_user" "this" {
  name = "smtp-${var.device}"
  tags = {
    Team = "office-it"
  }
}

resource "aws_iam_access_key" "this" {
  user = aws_iam_user.this.name
}

resource "aws_iam_user_policy" "send" {
  name = "send"
  user = aws_iam_user.this.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = ["ses:SendEmail", "ses:SendRawEmail"]
      Resource = "*"
    }]
  })
}

output "password" {
  value     = aws_iam_access_key.this.ses_smtp_password_v4
  sensitive = true
}
