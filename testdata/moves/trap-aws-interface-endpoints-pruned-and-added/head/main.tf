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

variable "runner_security_group_id" {
  default = "sg-07d3f9b1e64a2c850"
}

locals {
  services = toset(["ecr.api", "logs", "secretsmanager"])
}

resource "aws_security_group" "endpoints" {
  name   = "prod-endpoints"
  vpc_id = var.vpc_id
}

resource "aws_vpc_security_group_ingress_rule" "endpoints_from_vpc" {
  security_group_id = aws_security_group.endpoints.id
  description       = "HTTPS"
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.20.0.0/16"
}

resource "aws_vpc_security_group_ingress_rule" "endpoints_from_ci_runners" {
  security_group_id            = aws_security_group.endpoints.id
  description                  = "HTTPS"
  ip_protocol                  = "tcp"
  from_port                    = 443
  to_port                      = 443
  referenced_security_group_id = var.runner_security_group_id
}

resource "aws_vpc_endpoint" "interface" {
  for_each            = local.services
  vpc_id              = var.vpc_id
  service_name        = "com.amazonaws.eu-west-1.${each.key}"
  vpc_endpoint_type   = "Interface"
  private_dns_enabled = true
  subnet_ids          = var.subnets
  security_group_ids  = [aws_security_group.endpoints.id]
  tags = {
    Name = "prod-endpoint"
  }
}
