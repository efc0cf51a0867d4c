provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "vpc_id" {
  default = "vpc-0a41c7e95b2d83f60"
}

resource "aws_vpn_gateway" "vgw" {
  vpc_id = var.vpc_id
  tags = {
    Name = "prod"
  }
}

resource "random_password" "office_psk" {
  length  = 32
  special = false
  numeric = false
}

resource "aws_customer_gateway" "office" {
  type       = "ipsec.1"
  bgp_asn    = 65000
  ip_address = "198.51.100.24"
  tags = {
    Name = "dublin-office"
  }
}

resource "aws_vpn_connection" "office" {
  type                  = "ipsec.1"
  vpn_gateway_id        = aws_vpn_gateway.vgw.id
  customer_gateway_id   = aws_customer_gateway.office.id
  static_routes_only    = true
  tunnel1_preshared_key = random_password.office_psk.result
  tags = {
    Name = "dublin-office"
  }
}

resource "aws_vpn_connection_route" "office" {
  vpn_connection_id      = aws_vpn_connection.office.id
  destination_cidr_block = "192.168.10.0/24"
}
