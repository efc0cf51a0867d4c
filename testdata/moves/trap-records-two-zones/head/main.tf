locals {
  zones = {
    brand = {
      domain = "example.com."
      hosts  = { "www" = "192.0.2.10", "Shop.Example.com." = "192.0.2.10" }
    }
    service = {
      domain = "example.net."
      hosts  = { www = "192.0.2.10", status = "192.0.2.77", forum = "192.0.2.40" }
    }
  }
  records = flatten([for key, zone in local.zones : [for name, ip in zone.hosts : { zone = key, name = name, ip = ip }]])
}

resource "aws_route53_zone" "this" {
  for_each = local.zones
  name     = each.value.domain
}

resource "aws_route53_record" "this" {
  for_each = { for r in local.records : "${r.zone}/${r.name}" => r }
  zone_id  = aws_route53_zone.this[each.value.zone].zone_id
  name     = each.value.name
  type     = "A"
  ttl      = 300
  records  = [each.value.ip]
}
