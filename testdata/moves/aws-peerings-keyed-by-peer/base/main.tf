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
  peer_ids   = ["vpc-05e8b1d3c7a92f641", "vpc-0c93f2a6e1d47b852"]
  peer_cidrs = ["10.32.0.0/16", "10.48.0.0/16"]
}

resource "aws_vpc_peering_connection" "peer" {
  count       = length(local.peer_ids)
  vpc_id      = var.vpc_id
  peer_vpc_id = local.peer_ids[count.index]
  auto_accept = true
}

resource "aws_vpc_peering_connection_options" "peer" {
  count                     = length(local.peer_ids)
  vpc_peering_connection_id = aws_vpc_peering_connection.peer[count.index].id
  accepter {
    allow_remote_vpc_dns_resolution = true
  }
}

resource "aws_route" "peer" {
  count                     = length(local.peer_ids)
  route_table_id            = var.route_table_id
  destination_cidr_block    = local.peer_cidrs[count.index]
  vpc_peering_connection_id = aws_vpc_peering_connection.peer[count.index].id
}
