variable "zone_id" {}

variable "hosts" {}

resource "aws_eip" "this" {
  for_each         = var.hosts
  domain           = "vpc"
  public_ipv4_pool = try(each.value.pool, null)
  address          = try(each.value.address, null)
  tags = {
    Name = "edge-${each.key}"
  }
}

resource "aws_route53_record" "this" {
  for_each = var.hosts
  zone_id  = var.zone_id
  name     = "${each.key}.example.com"
  type     = "A"
  ttl      = 300
  records  = [aws_eip.this[each.key].public_ip]
}
