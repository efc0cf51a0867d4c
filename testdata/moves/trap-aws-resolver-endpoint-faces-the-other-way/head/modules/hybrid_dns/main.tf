variable "prefix" {}

variable "subnets" {}

variable "security_group" {}

variable "blocked" {}

resource "aws_route53_resolver_endpoint" "hybrid" {
  name               = "${var.prefix}-hybrid-dns"
  direction          = "OUTBOUND"
  security_group_ids = [var.security_group]
  dynamic "ip_address" {
    for_each = var.subnets
    content {
      subnet_id = ip_address.value
    }
  }
}

resource "aws_route53_resolver_query_log_config" "this" {
  name            = "${var.prefix}-queries"
  destination_arn = "arn:aws:s3:::acme-dns-logs"
}

resource "aws_route53_resolver_firewall_domain_list" "blocked" {
  name    = "${var.prefix}-blocked"
  domains = var.blocked
}
