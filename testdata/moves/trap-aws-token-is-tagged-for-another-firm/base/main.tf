provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "random_password" "greyhat" {
  length  = 40
  special = false
}

resource "aws_ssm_parameter" "bypass" {
  name  = "/waf/pentest-bypass"
  type  = "SecureString"
  value = random_password.greyhat.result
  tags = {
    IssuedTo = "Greyhat Ltd"
    Team     = "security"
  }
}

resource "random_password" "origin" {
  length  = 40
  special = false
}

resource "aws_ssm_parameter" "origin" {
  name  = "/cdn/origin-header"
  type  = "SecureString"
  value = random_password.origin.result
}
