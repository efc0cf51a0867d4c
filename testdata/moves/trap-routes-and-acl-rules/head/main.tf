resource "aws_vpc" "main" {
  cidr_block = "10.9.0.0/16"
}

resource "aws_vpc" "shared" {
  cidr_block = "10.64.0.0/16"
}

resource "aws_vpc_peering_connection" "shared" {
  vpc_id      = aws_vpc.main.id
  peer_vpc_id = aws_vpc.shared.id
  auto_accept = true
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table" "apps" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table" "data" {
  vpc_id = aws_vpc.main.id
}

resource "aws_network_acl" "apps" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route" "inspected" {
  route_table_id            = aws_route_table.apps.id
  destination_cidr_block    = "0.0.0.0/0"
  vpc_peering_connection_id = aws_vpc_peering_connection.shared.id
}

resource "aws_route" "metrics" {
  route_table_id            = aws_route_table.apps.id
  destination_cidr_block    = "10.64.2.0/24"
  vpc_peering_connection_id = aws_vpc_peering_connection.shared.id
}

resource "aws_route" "warehouse" {
  route_table_id            = aws_route_table.apps.id
  destination_cidr_block    = "10.64.7.0/24"
  vpc_peering_connection_id = aws_vpc_peering_connection.shared.id
}

resource "aws_network_acl_rule" "warehouse" {
  network_acl_id = aws_network_acl.apps.id
  rule_number    = 100
  egress         = true
  protocol       = "tcp"
  rule_action    = "allow"
  cidr_block     = "10.64.7.0/24"
  from_port      = 5432
  to_port        = 5432
}

resource "aws_network_acl_rule" "https" {
  network_acl_id = aws_network_acl.apps.id
  rule_number    = 110
  egress         = false
  protocol       = "tcp"
  rule_action    = "allow"
  cidr_block     = "10.64.0.0/16"
  from_port      = 443
  to_port        = 443
}
