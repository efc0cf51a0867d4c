resource "aws_ecr_repository" "images" {
  provider = aws.tools
  name     = "checkout"
}

resource "aws_iam_group" "pushers" {
  provider = aws.tools
  name     = "image-pushers"
}

resource "aws_ssm_parameter" "owner" {
  provider = aws.tools
  name     = "/account/owner"
  type     = "String"
  value    = "platform"
}
