variable "name" {}

variable "acl_id" {}

variable "rules" {}

variable "peer_range" {
  default = "10.40.16.0/20"
}

resource "aws_network_acl_rule" "this" {
  for_each       = var.rules
  network_acl_id = var.acl_id
  rule_number    = each.value.number
  egress         = each.value.egress
  protocol       = "6"
  rule_action    = "allow"
  cidr_block     = var.peer_range
  from_port      = each.value.ports[0]
  to_port        = each.value.ports[1]
}

resource "aws_cloudwatch_log_group" "flows" {
  name              = "/vpc/flows/${var.name}"
  retention_in_days = 14
}
