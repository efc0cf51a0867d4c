provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_acm_certificate" "shop" {
  domain_name       = "shop.acme.example"
  validation_method = "DNS"
  tags = {
    Name = "shop"
  }
}

resource "aws_acm_certificate" "admin" {
  domain_name       = "admin.acme.example"
  validation_method = "DNS"
  tags = {
    Name = "admin"
  }
}
