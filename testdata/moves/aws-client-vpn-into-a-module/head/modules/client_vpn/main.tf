variable "certificate" {}

variable "saml" {}

variable "subnets" {}

variable "access" {}

resource "aws_ec2_client_vpn_endpoint" "this" {
  server_certificate_arn = var.certificate
  client_cidr_block      = "172.20.0.0/22"
  split_tunnel           = true
  session_timeout_hours  = 12
  authentication_options {
    type              = "federated-authentication"
    saml_provider_arn = var.saml
  }
  connection_log_options {
    enabled = false
  }
  tags = {
    Team = "it"
  }
}

resource "aws_ec2_client_vpn_network_association" "zone" {
  for_each               = var.subnets
  client_vpn_endpoint_id = aws_ec2_client_vpn_endpoint.this.id
  subnet_id              = each.value
}

resource "aws_ec2_client_vpn_authorization_rule" "group" {
  for_each               = var.access
  client_vpn_endpoint_id = aws_ec2_client_vpn_endpoint.this.id
  target_network_cidr    = each.value
  access_group_id        = each.key
}
