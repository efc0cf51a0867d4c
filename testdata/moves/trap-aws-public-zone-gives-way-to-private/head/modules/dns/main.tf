variable "domain" {}

variable "vpc_id" {}

variable "hosts" {}

resource "aws_route53_zone" "public" {
  name = var.domain
}

resource "aws_route53_zone" "private" {
  name = "corp.${var.domain}"
  vpc {
    vpc_id = var.vpc_id
  }
}

resource "aws_route53_record" "mail" {
  zone_id = aws_route53_zone.public.zone_id
  name    = var.domain
  type    = "MX"
  ttl     = 3600
  records = ["10 mx1.example.net", "20 mx2.example.net"]
}

resource "aws_route53_record" "host" {
  for_each = var.hosts
  zone_id  = aws_route53_zone.private.zone_id
  name     = "${each.key}.corp.${var.domain}"
  type     = "A"
  ttl      = 300
  records  = [each.value]
}
