provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  subnets        = ["subnet-03a1f7c52d9e8b460", "subnet-0c84e2b19f7a3d655"]
  security_group = "sg-07d2c5a91e3b4f806"
}

resource "aws_route53_resolver_endpoint" "hybrid" {
  name               = "core-hybrid-dns"
  direction          = "INBOUND"
  security_group_ids = [local.security_group]
  ip_address {
    subnet_id = local.subnets[0]
  }
  ip_address {
    subnet_id = local.subnets[1]
  }
}

resource "aws_route53_resolver_query_log_config" "vpc" {
  name            = "core-queries"
  destination_arn = "arn:aws:s3:::acme-dns-logs"
}

resource "aws_route53_resolver_firewall_domain_list" "blocked" {
  name    = "core-blocked"
  domains = ["ads.example.net."]
}
