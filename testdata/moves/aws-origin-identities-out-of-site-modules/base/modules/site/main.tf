variable "name" {}

resource "aws_cloudfront_origin_access_identity" "this" {
  comment = "Assets of ${var.name}"
}

resource "random_password" "header" {
  length  = 40
  special = false
}

resource "aws_ssm_parameter" "header" {
  name  = "/cdn/${var.name}/origin-header"
  type  = "SecureString"
  value = random_password.header.result
}
