variable "name" {}

variable "port" {}

variable "sources" {}

resource "aws_security_group" "this" {
  name_prefix = "${var.name}-"
  vpc_id      = "vpc-0b1c77a2f94e3d015"
  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_vpc_security_group_ingress_rule" "allow" {
  for_each          = var.sources
  description       = "From ${each.key}"
  security_group_id = aws_security_group.this.id
  cidr_ipv4         = each.value
  ip_protocol       = "tcp"
  from_port         = var.port
  to_port           = var.port
}
