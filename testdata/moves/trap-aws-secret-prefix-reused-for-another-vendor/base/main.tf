provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_secretsmanager_secret" "payments" {
  name_prefix             = "shop/api-key-"
  recovery_window_in_days = 7
}

resource "aws_ssm_parameter" "payments_secret" {
  name  = "/shop/card-processor/secret-arn"
  type  = "String"
  value = aws_secretsmanager_secret.payments.arn
}

resource "aws_ssm_parameter" "payments_endpoint" {
  name  = "/shop/card-processor/endpoint"
  type  = "String"
  value = "https://api.cards.example.com"
}

resource "aws_secretsmanager_secret" "search" {
  name = "shop/search-admin"
}

resource "aws_ssm_parameter" "currency" {
  name  = "/shop/currency"
  type  = "String"
  value = "EUR"
}

resource "aws_ssm_parameter" "locale" {
  name  = "/shop/locale"
  type  = "String"
  value = "en-IE"
}
