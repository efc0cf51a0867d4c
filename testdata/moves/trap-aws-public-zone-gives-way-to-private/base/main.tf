provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  hosts = {
    git  = "10.12.4.10"
    ldap = "10.12.4.11"
  }
}

resource "aws_route53_zone" "apex" {
  name = "example.com"
}

resource "aws_route53_zone" "corp" {
  name = "corp.example.com"
}

resource "aws_route53_record" "mx" {
  zone_id = aws_route53_zone.apex.zone_id
  name    = "example.com"
  type    = "MX"
  ttl     = 3600
  records = ["10 mx1.example.net"]
}

resource "aws_route53_record" "corp_delegation" {
  zone_id = aws_route53_zone.apex.zone_id
  name    = "corp.example.com"
  type    = "NS"
  ttl     = 3600
  records = aws_route53_zone.corp.name_servers
}

resource "aws_route53_record" "host" {
  for_each = local.hosts
  zone_id  = aws_route53_zone.corp.zone_id
  name     = "${each.key}.corp.example.com"
  type     = "A"
  ttl      = 300
  records  = [each.value]
}
