resource "aws_vpc" "stage" {
  cidr_block = "10.8.0.0/20"
}

resource "aws_subnet" "stage" {
  vpc_id     = aws_vpc.stage.id
  cidr_block = "10.8.1.0/24"
}

resource "aws_security_group" "stage" {
  name   = "web"
  vpc_id = aws_vpc.stage.id
}

resource "aws_internet_gateway" "stage" {
  vpc_id = aws_vpc.stage.id
}

resource "aws_lb_target_group" "stage" {
  name_prefix = "web-"
  port        = 8080
  protocol    = "HTTP"
  vpc_id      = aws_vpc.stage.id
}

resource "aws_vpc" "sandbox" {
  cidr_block = "10.8.0.0/22"
}

resource "aws_subnet" "sandbox" {
  vpc_id     = aws_vpc.sandbox.id
  cidr_block = "10.8.1.0/24"
}

resource "aws_security_group" "sandbox" {
  name   = "web"
  vpc_id = aws_vpc.sandbox.id
}

resource "aws_internet_gateway" "sandbox" {
  vpc_id = aws_vpc.sandbox.id
}

resource "aws_lb_target_group" "sandbox" {
  name_prefix = "web-"
  port        = 8080
  protocol    = "HTTP"
  vpc_id      = aws_vpc.sandbox.id
}
