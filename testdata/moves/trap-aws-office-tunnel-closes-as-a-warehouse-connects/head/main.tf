provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "vpc_id" {
  default = "vpc-0a41c7e95b2d83f60"
}

resource "aws_vpn_gateway" "main" {
  vpc_id = var.vpc_id
  tags = {
    Name = "prod"
  }
}

resource "random_password" "warehouse_psk" {
  length  = 32
  special = false
  numeric = false
}

resource "aws_customer_gateway" "warehouse" {
  type       = "ipsec.1"
  bgp_asn    = 65000
  ip_address = "203.0.113.80"
  tags = {
    Name = "lyon-warehouse"
  }
}

resource "aws_vpn_connection" "warehouse" {
  type                  = "ipsec.1"
  vpn_gateway_id        = aws_vpn_gateway.main.id
  customer_gateway_id   = aws_customer_gateway.warehouse.id
  static_routes_only    = true
  tunnel1_preshared_key = random_password.warehouse_psk.result
  tags = {
    Name = "lyon-warehouse"
  }
}

resource "aws_vpn_connection_route" "warehouse" {
  vpn_connection_id      = aws_vpn_connection.warehouse.id
  destination_cidr_block = "192.168.40.0/24"
}
