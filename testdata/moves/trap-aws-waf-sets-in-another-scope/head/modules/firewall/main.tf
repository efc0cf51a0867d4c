variable "office_ranges" {}

variable "partner_ranges" {}

variable "site_scope" {
  default = "CLOUDFRONT"
}

resource "aws_wafv2_ip_set" "offices" {
  name               = "offices"
  scope              = var.site_scope
  ip_address_version = "IPV4"
  addresses          = var.office_ranges
}

resource "aws_wafv2_ip_set" "api_partners" {
  name               = "partners"
  scope              = "REGIONAL"
  ip_address_version = "IPV4"
  addresses          = var.partner_ranges
}

resource "aws_wafv2_regex_pattern_set" "admin_paths" {
  name  = "admin-paths"
  scope = var.site_scope
  regular_expression {
    regex_string = "^/admin/"
  }
}

resource "aws_cloudwatch_log_group" "this" {
  name              = "aws-waf-logs-storefront"
  retention_in_days = 90
}
