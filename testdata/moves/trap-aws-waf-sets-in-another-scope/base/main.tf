provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  office_ranges  = ["203.0.113.0/26", "198.51.100.16/28"]
  partner_ranges = ["192.0.2.64/27"]
}

resource "aws_wafv2_ip_set" "alb_offices" {
  name               = "offices"
  scope              = "REGIONAL"
  ip_address_version = "IPV4"
  addresses          = local.office_ranges
}

resource "aws_wafv2_ip_set" "partners" {
  name               = "partners"
  scope              = "REGIONAL"
  ip_address_version = "IPV4"
  addresses          = local.partner_ranges
}

resource "aws_wafv2_regex_pattern_set" "admin_paths" {
  name  = "admin-paths"
  scope = "REGIONAL"
  regular_expression {
    regex_string = "^/admin/"
  }
}

resource "aws_cloudwatch_log_group" "waf" {
  name              = "aws-waf-logs-storefront"
  retention_in_days = 30
}
