provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  offices = ["203.0.113.0/28", "198.51.100.64/28"]
}

resource "aws_security_group" "bastion" {
  name   = "prod-bastion"
  vpc_id = "vpc-0b71d2e94c3a85f60"
}

resource "aws_vpc_security_group_ingress_rule" "bastion_ssh" {
  count             = length(local.offices)
  security_group_id = aws_security_group.bastion.id
  cidr_ipv4         = local.offices[count.index]
  ip_protocol       = "tcp"
  from_port         = 22
  to_port           = 22
}

resource "aws_vpc_security_group_egress_rule" "bastion_out" {
  security_group_id = aws_security_group.bastion.id
  cidr_ipv4         = "10.20.0.0/16"
  ip_protocol       = "-1"
}

resource "aws_instance" "bastion" {
  ami                    = "ami-0c38b837cd80f13bb"
  instance_type          = "t3.micro"
  subnet_id              = "subnet-04e1a7c92b5d3f806"
  key_name               = "ops"
  vpc_security_group_ids = [aws_security_group.bastion.id]
  tags = {
    Name = "prod-bastion"
  }
}

resource "aws_eip" "bastion" {
  domain = "vpc"
}

resource "aws_eip_association" "bastion" {
  instance_id   = aws_instance.bastion.id
  allocation_id = aws_eip.bastion.id
}

output "bastion_ip" {
  value = aws_eip.bastion.public_ip
}
