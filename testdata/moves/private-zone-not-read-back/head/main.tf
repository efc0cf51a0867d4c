resource "aws_vpc" "main" {
  cidr_block = "10.3.0.0/16"
}

resource "aws_route53_zone" "services" {
  name = "corp.example"

  vpc {
    vpc_id = aws_vpc.main.id
  }
}
