variable "az" {}

variable "vpc_id" {}

variable "cidr" {}

resource "aws_subnet" "public" {
  vpc_id            = var.vpc_id
  availability_zone = var.az
  cidr_block        = var.cidr
  tags = {
    Name = "public-${var.az}"
  }
}

resource "aws_eip" "egress" {
  domain = "vpc"
}

resource "aws_nat_gateway" "this" {
  allocation_id = aws_eip.egress.allocation_id
  subnet_id     = aws_subnet.public.id
}

resource "aws_route_table" "internal" {
  vpc_id = var.vpc_id
}

resource "aws_route" "default" {
  route_table_id         = aws_route_table.internal.id
  destination_cidr_block = "0.0.0.0/0"
  nat_gateway_id         = aws_nat_gateway.this.id
}
