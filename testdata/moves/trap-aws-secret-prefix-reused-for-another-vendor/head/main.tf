provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_secretsmanager_secret" "shipping" {
  name_prefix             = "shop/api-key-"
  recovery_window_in_days = 7
}

resource "aws_ssm_parameter" "shipping_secret" {
  name  = "/shop/parcel-carrier/secret-arn"
  type  = "String"
  value = aws_secretsmanager_secret.shipping.arn
}

resource "aws_ssm_parameter" "shipping_endpoint" {
  name  = "/shop/parcel-carrier/endpoint"
  type  = "String"
  value = "https://labels.parcels.example.net"
}

resource "aws_secretsmanager_secret" "search_admin" {
  name                    = "shop/search-admin"
  recovery_window_in_days = 14
}

resource "aws_ssm_parameter" "setting" {
  for_each = {
    currency = "EUR"
    locale   = "en-GB"
  }
  name  = "/shop/${each.key}"
  type  = "String"
  value = each.value
}
