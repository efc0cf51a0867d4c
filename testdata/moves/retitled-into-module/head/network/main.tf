resource "aws_vpc" "this" {
  cidr_block = "10.8.0.0/16"
  tags       = { Name = "shop-main" }
}

resource "aws_subnet" "outer" {
  vpc_id     = aws_vpc.this.id
  cidr_block = "10.8.1.0/24"
  tags       = { Name = "shop-public" }
}

resource "aws_subnet" "inner" {
  vpc_id     = aws_vpc.this.id
  cidr_block = "10.8.2.0/24"
  tags       = { Name = "shop-private" }
}

resource "aws_route_table" "outer" {
  vpc_id = aws_vpc.this.id
  tags   = { Name = "shop-public-routes" }
}

resource "aws_route_table_association" "outer" {
  subnet_id      = aws_subnet.outer.id
  route_table_id = aws_route_table.outer.id
}

resource "aws_route_table" "inner" {
  vpc_id = aws_vpc.this.id
  tags   = { Name = "shop-private-routes" }
}

resource "aws_route_table_association" "inner" {
  subnet_id      = aws_subnet.inner.id
  route_table_id = aws_route_table.inner.id
}
