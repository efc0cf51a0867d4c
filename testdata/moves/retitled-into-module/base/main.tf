resource "aws_vpc" "main" {
  cidr_block = "10.8.0.0/16"
  tags       = { Name = "main" }
}

resource "aws_subnet" "a" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.8.1.0/24"
  tags       = { Name = "public" }
}

resource "aws_subnet" "b" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.8.2.0/24"
  tags       = { Name = "private" }
}

resource "aws_route_table" "a" {
  vpc_id = aws_vpc.main.id
  tags   = { Name = "public-routes" }
}

resource "aws_route_table_association" "a" {
  subnet_id      = aws_subnet.a.id
  route_table_id = aws_route_table.a.id
}

resource "aws_route_table" "b" {
  vpc_id = aws_vpc.main.id
  tags   = { Name = "private-routes" }
}

resource "aws_route_table_association" "b" {
  subnet_id      = aws_subnet.b.id
  route_table_id = aws_route_table.b.id
}
