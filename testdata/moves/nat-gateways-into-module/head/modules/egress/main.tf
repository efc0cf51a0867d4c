variable "zone" {}

variable "cidr" {}

variable "vpc_id" {}

resource "aws_subnet" "this" {
  vpc_id            = var.vpc_id
  cidr_block        = var.cidr
  availability_zone = var.zone
}

resource "aws_eip" "this" {
  domain = "vpc"
  tags = {
    Name = "egress-${var.zone}"
  }
}

resource "aws_nat_gateway" "this" {
  allocation_id = aws_eip.this.allocation_id
  subnet_id     = aws_subnet.this.id
  tags = {
    Name = "egress-${var.zone}"
  }
}

resource "aws_route_table" "this" {
  vpc_id = var.vpc_id
}

resource "aws_route" "this" {
  route_table_id         = aws_route_table.this.id
  destination_cidr_block = "0.0.0.0/0"
  nat_gateway_id         = aws_nat_gateway.this.id
}
