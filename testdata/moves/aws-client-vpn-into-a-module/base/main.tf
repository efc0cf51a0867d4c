provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  certificate = "arn:aws:acm:eu-west-1:482910375561:certificate/5b1e7c02-93d4-4a6f-8e21-0c7f3a9d6b48"
  saml        = "arn:aws:iam::482910375561:saml-provider/staff"
}

locals {
  subnets = ["subnet-0a41c7e92b5d3f608", "subnet-07d3b9f1e6a2c4851"]
}

resource "aws_ec2_client_vpn_endpoint" "staff" {
  server_certificate_arn = local.certificate
  client_cidr_block      = "172.20.0.0/22"
  split_tunnel           = true
  session_timeout_hours  = 24
  authentication_options {
    type              = "federated-authentication"
    saml_provider_arn = local.saml
  }
  connection_log_options {
    enabled = false
  }
}

resource "aws_ec2_client_vpn_network_association" "staff" {
  count                  = 2
  client_vpn_endpoint_id = aws_ec2_client_vpn_endpoint.staff.id
  subnet_id              = local.subnets[count.index]
}

resource "aws_ec2_client_vpn_authorization_rule" "dev" {
  client_vpn_endpoint_id = aws_ec2_client_vpn_endpoint.staff.id
  target_network_cidr    = "10.20.0.0/16"
  access_group_id        = "engineering"
}

resource "aws_ec2_client_vpn_authorization_rule" "support" {
  client_vpn_endpoint_id = aws_ec2_client_vpn_endpoint.staff.id
  target_network_cidr    = "10.20.0.0/16"
  access_group_id        = "helpdesk"
}
