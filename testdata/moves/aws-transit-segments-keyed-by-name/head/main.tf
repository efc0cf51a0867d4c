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
  segments = {
    prod = {
      attachment = "tgw-attach-03b9e1f74a6c2d580"
      blocked    = "10.64.0.0/12"
    }
    sandbox = {
      attachment = "tgw-attach-0d72c4a81e95f36b7"
      blocked    = "10.16.0.0/12"
    }
  }
}

resource "aws_ec2_transit_gateway_route_table" "segment" {
  for_each           = local.segments
  transit_gateway_id = local.gateway
  tags = {
    Name = each.key
  }
}

resource "aws_ec2_transit_gateway_route_table_association" "segment" {
  for_each                       = local.segments
  transit_gateway_attachment_id  = each.value.attachment
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table.segment[each.key].id
}

resource "aws_ec2_transit_gateway_route" "isolate" {
  for_each                       = local.segments
  destination_cidr_block         = each.value.blocked
  blackhole                      = true
  transit_gateway_route_table_id = aws_ec2_transit_gateway_route_table.segment[each.key].id
}
