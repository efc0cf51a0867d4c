variable "name" {}

variable "vpc_id" {}

variable "vpc_cidr" {}

variable "subnet_id" {}

variable "ami" {}

variable "offices" {}

variable "tags" {}

variable "instance_type" {
  default = "t3.small"
}

resource "aws_security_group" "this" {
  name   = var.name
  vpc_id = var.vpc_id
  tags   = var.tags
}

resource "aws_vpc_security_group_ingress_rule" "ssh" {
  for_each          = var.offices
  security_group_id = aws_security_group.this.id
  description       = "SSH from ${each.key}"
  cidr_ipv4         = each.value
  ip_protocol       = "tcp"
  from_port         = 22
  to_port           = 22
}

resource "aws_vpc_security_group_egress_rule" "vpc" {
  security_group_id = aws_security_group.this.id
  cidr_ipv4         = var.vpc_cidr
  ip_protocol       = "-1"
}

resource "aws_instance" "this" {
  ami                    = var.ami
  instance_type          = var.instance_type
  subnet_id              = var.subnet_id
  key_name               = "ops"
  vpc_security_group_ids = [aws_security_group.this.id]
  tags = merge(var.tags, {
    Name = var.name
  })
}

resource "aws_eip" "this" {
  domain = "vpc"
  tags   = var.tags
}

resource "aws_eip_association" "this" {
  instance_id   = aws_instance.this.id
  allocation_id = aws_eip.this.id
}

output "public_ip" {
  value = aws_eip.this.public_ip
}
