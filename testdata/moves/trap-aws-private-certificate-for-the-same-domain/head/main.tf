provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  authorities = {
    shop  = null
    admin = "arn:aws:acm-pca:eu-west-1:482910375561:certificate-authority/5b1e7c02-93ad-4f68-8c41-0d2e6a9f7b35"
  }
}

resource "aws_acm_certificate" "site" {
  for_each                  = local.authorities
  domain_name               = "${each.key}.acme.example"
  certificate_authority_arn = each.value
  validation_method         = each.value == null ? "DNS" : null
  tags = {
    Name = each.key
  }
}
