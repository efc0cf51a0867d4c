provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  sites = toset(["docs", "shop"])
}

resource "aws_cloudfront_origin_access_identity" "site" {
  for_each = local.sites
  comment  = "Assets of ${each.key}"
}

resource "random_password" "origin_header" {
  for_each = local.sites
  length   = 40
  special  = false
}

resource "aws_ssm_parameter" "origin_header" {
  for_each    = local.sites
  name        = "/cdn/${each.key}/origin-header"
  description = "Shared with the origin"
  type        = "SecureString"
  value       = random_password.origin_header[each.key].result
}
