variable "sensor" {}

variable "sources" {}

resource "aws_ec2_traffic_mirror_filter" "this" {
  description      = "All traffic for intrusion detection"
  network_services = ["amazon-dns"]
  tags = {
    Team = "security"
  }
}

resource "aws_ec2_traffic_mirror_target" "this" {
  network_interface_id = var.sensor
}

resource "aws_ec2_traffic_mirror_filter_rule" "all" {
  for_each                 = toset(["ingress", "egress"])
  traffic_mirror_filter_id = aws_ec2_traffic_mirror_filter.this.id
  traffic_direction        = each.key
  rule_number              = 100
  rule_action              = "accept"
  source_cidr_block        = "0.0.0.0/0"
  destination_cidr_block   = "0.0.0.0/0"
}

resource "aws_ec2_traffic_mirror_session" "this" {
  for_each                 = var.sources
  network_interface_id     = each.value
  session_number           = 1
  packet_length            = 1500
  traffic_mirror_filter_id = aws_ec2_traffic_mirror_filter.this.id
  traffic_mirror_target_id = aws_ec2_traffic_mirror_target.this.id
}
