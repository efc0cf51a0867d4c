provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  sources = ["eni-0a41c7e95b2d83f60", "eni-07d3b18f6c0e92a45"]
}

resource "aws_ec2_traffic_mirror_filter" "ids" {
  description      = "All traffic for intrusion detection"
  network_services = ["amazon-dns"]
}

resource "aws_ec2_traffic_mirror_target" "ids" {
  network_interface_id = "eni-0f92e6a03d7c5b184"
}

resource "aws_ec2_traffic_mirror_filter_rule" "in" {
  traffic_mirror_filter_id = aws_ec2_traffic_mirror_filter.ids.id
  traffic_direction        = "ingress"
  rule_number              = 100
  rule_action              = "accept"
  source_cidr_block        = "0.0.0.0/0"
  destination_cidr_block   = "0.0.0.0/0"
}

resource "aws_ec2_traffic_mirror_filter_rule" "out" {
  traffic_mirror_filter_id = aws_ec2_traffic_mirror_filter.ids.id
  traffic_direction        = "egress"
  rule_number              = 100
  rule_action              = "accept"
  source_cidr_block        = "0.0.0.0/0"
  destination_cidr_block   = "0.0.0.0/0"
}

resource "aws_ec2_traffic_mirror_session" "ids" {
  count                    = length(local.sources)
  network_interface_id     = local.sources[count.index]
  session_number           = 1
  traffic_mirror_filter_id = aws_ec2_traffic_mirror_filter.ids.id
  traffic_mirror_target_id = aws_ec2_traffic_mirror_target.ids.id
}
