resource "aws_route53_zone" "com" {
  name = "example.com"
}

resource "aws_route53_zone" "net" {
  name = "example.net"
}

resource "aws_route53_record" "www" {
  zone_id = aws_route53_zone.com.zone_id
  name    = "www"
  type    = "A"
  ttl     = 300
  records = ["192.0.2.10"]
}

resource "aws_route53_record" "www_2" {
  zone_id = aws_route53_zone.net.zone_id
  name    = "www"
  type    = "A"
  ttl     = 300
  records = ["192.0.2.10"]
}

resource "aws_route53_record" "shop" {
  zone_id = aws_route53_zone.com.zone_id
  name    = "shop.example.com"
  type    = "A"
  ttl     = 300
  records = ["192.0.2.10"]
}

resource "aws_route53_record" "status" {
  zone_id = aws_route53_zone.com.zone_id
  name    = "status"
  type    = "A"
  ttl     = 300
  records = ["192.0.2.77"]
}

resource "aws_route53_record" "docs" {
  zone_id = aws_route53_zone.net.zone_id
  name    = "docs"
  type    = "A"
  ttl     = 300
  records = ["192.0.2.40"]
}
