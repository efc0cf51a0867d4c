provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  gateway = "tgw-0a41c7e95b23d86f0"
}

locals {
  attachments = ["tgw-attach-03b9e1f74a6c2d580", "tgw-attach-0d72c4a81e95f36b7"]
  blocked     = ["10.64.0.0/12", "10.16.0.0/12"]
}

resource "aws_ec2_transit_gateway_route_table" "this" {
  count              = 2
  transit_gateway_id = local.gateway
}

resource "aws_ec2_transit_gateway_route_table_association" "this" {
  count                          = 2
  transit_gateway_attachment_id  = local.attachments[count.index]
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table.this[count.index].id
}

resource "aws_ec2_transit_gateway_route" "blackhole" {
  count                          = 2
  destination_cidr_block         = local.blocked[count.index]
  blackhole                      = true
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table.this[count.index].id
}
