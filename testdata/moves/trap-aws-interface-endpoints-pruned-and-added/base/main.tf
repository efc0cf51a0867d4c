provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "vpc_id" {
  default = "vpc-0a41c7e95b2d83f60"
}

variable "subnets" {
  default = ["subnet-03b7e1a9c5d2f8460", "subnet-0e92d4c6a1b7f3058"]
}

locals {
  services = ["ecr.api", "sqs", "logs"]
}

resource "aws_security_group" "vpce" {
  name   = "prod-endpoints"
  vpc_id = var.vpc_id
}

resource "aws_vpc_security_group_ingress_rule" "vpce_vpc" {
  security_group_id = aws_security_group.vpce.id
  description       = "HTTPS"
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.20.0.0/16"
}

resource "aws_vpc_security_group_ingress_rule" "vpce_legacy_peer" {
  security_group_id = aws_security_group.vpce.id
  description       = "HTTPS"
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "172.31.0.0/16"
}

resource "aws_vpc_endpoint" "interface" {
  count               = length(local.services)
  vpc_id              = var.vpc_id
  service_name        = "com.amazonaws.eu-west-1.${local.services[count.index]}"
  vpc_endpoint_type   = "Interface"
  private_dns_enabled = true
  subnet_ids          = var.subnets
  security_group_ids  = [aws_security_group.vpce.id]
  tags = {
    Name = "prod-endpoint"
  }
}
