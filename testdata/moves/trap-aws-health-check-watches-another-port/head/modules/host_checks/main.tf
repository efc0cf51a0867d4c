variable "host" {}

variable "ports" {}

resource "aws_route53_health_check" "port" {
  for_each          = var.ports
  type              = "TCP"
  fqdn              = var.host
  port              = each.value
  reference_name    = each.key == "smtp" ? null : each.key
  request_interval  = 30
  failure_threshold = 3
  tags = {
    Name = each.key == "smtp" ? "mail-smtp" : var.host
  }
}

resource "aws_ssm_parameter" "host" {
  name  = "/mail/host"
  type  = "String"
  value = var.host
}
