resource "aws_ecr_repository" "checkout" {
  provider = aws.production
  name     = "checkout"
}

resource "aws_iam_group" "image_pushers" {
  provider = aws.production
  name     = "image-pushers"
}

resource "aws_ssm_parameter" "account_owner" {
  provider = aws.shared
  name     = "/account/owner"
  type     = "String"
  value    = "platform"
}
