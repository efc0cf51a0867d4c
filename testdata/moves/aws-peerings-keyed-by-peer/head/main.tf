provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "vpc_id" {
  default = "vpc-0a41c7e95b2d8f360"
}

variable "route_table_id" {
  default = "rtb-07d2e9c41b6a5f830"
}

locals {
  peers = {
    analytics = {
      id   = "vpc-05e8b1d3c7a92f641"
      cidr = "10.32.0.0/16"
    }
    tooling = {
      id   = "vpc-0c93f2a6e1d47b852"
      cidr = "10.48.0.0/16"
    }
  }
}

resource "aws_vpc_peering_connection" "this" {
  for_each    = local.peers
  vpc_id      = var.vpc_id
  peer_vpc_id = each.value.id
  auto_accept = true
  tags = {
    Name = "prod-to-${each.key}"
  }
}

resource "aws_vpc_peering_connection_options" "dns" {
  for_each                  = local.peers
  vpc_peering_connection_id = aws_vpc_peering_connection.this[each.key].id
  accepter {
    allow_remote_vpc_dns_resolution = true
  }
  requester {
    allow_remote_vpc_dns_resolution = true
  }
}

resource "aws_route" "to_peer" {
  for_each                  = local.peers
  route_table_id            = var.route_table_id
  destination_cidr_block    = each.value.cidr
  vpc_peering_connection_id = aws_vpc_peering_connection.this[each.key].id
}
