resource "aws_vpc" "main" {
  cidr_block = "10.9.0.0/16"
}

module "egress" {
  source = "./modules/egress"
  for_each = {
    a = "10.9.2.0/24"
    c = "10.9.0.0/24"
  }
  zone   = "eu-west-1${each.key}"
  cidr   = each.value
  vpc_id = aws_vpc.main.id
}
