provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "random_password" "ironwood" {
  length  = 40
  special = false
}

resource "aws_ssm_parameter" "bypass" {
  name  = "/waf/pentest-bypass"
  type  = "SecureString"
  value = random_password.ironwood.result
  tags = {
    IssuedTo = "Ironwood Assurance"
    Team     = "security"
  }
}

resource "random_password" "origin_header" {
  length  = 40
  special = false
}

resource "aws_ssm_parameter" "origin" {
  name  = "/cdn/origin-header"
  type  = "SecureString"
  value = random_password.origin_header.result
}
