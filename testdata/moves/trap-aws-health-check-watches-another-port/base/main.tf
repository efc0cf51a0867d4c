provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_route53_health_check" "smtp" {
  type              = "TCP"
  fqdn              = "mail.example.com"
  port              = 25
  request_interval  = 30
  failure_threshold = 3
  tags = {
    Name = "mail-smtp"
  }
}

resource "aws_route53_health_check" "imap" {
  type              = "TCP"
  fqdn              = "mail.example.com"
  port              = 993
  reference_name    = "imaps"
  request_interval  = 30
  failure_threshold = 3
  tags = {
    Name = "mail.example.com"
  }
}

resource "aws_ssm_parameter" "mail_host" {
  name  = "/mail/host"
  type  = "String"
  value = "mail.example.com"
}
