provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  vpc_id          = "vpc-0b71c4e9a2d83f650"
  subnet_ids      = ["subnet-04d1e7a9c3b52f806", "subnet-0a93f6c18e2d47b05"]
  route_table_ids = ["rtb-07c2e5d90b1a4f638"]
}

resource "aws_vpc_endpoint" "s3" {
  vpc_id            = local.vpc_id
  service_name      = "com.amazonaws.eu-west-1.s3"
  vpc_endpoint_type = "Gateway"
  route_table_ids   = local.route_table_ids
  tags = {
    Name = "core-s3"
  }
}

resource "aws_vpc_endpoint" "dynamodb" {
  vpc_id            = local.vpc_id
  service_name      = "com.amazonaws.eu-west-1.dynamodb"
  vpc_endpoint_type = "Gateway"
  route_table_ids   = local.route_table_ids
  tags = {
    Name = "core-dynamodb"
  }
}

resource "aws_vpc_endpoint" "ecr" {
  vpc_id            = local.vpc_id
  service_name      = "com.amazonaws.eu-west-1.ecr.dkr"
  vpc_endpoint_type = "Interface"
  subnet_ids        = local.subnet_ids
  tags = {
    Name = "core-ecr"
  }
}

resource "aws_vpc_endpoint" "logs" {
  vpc_id            = local.vpc_id
  service_name      = "com.amazonaws.eu-west-1.logs"
  vpc_endpoint_type = "Interface"
  subnet_ids        = local.subnet_ids
  tags = {
    Name = "core-logs"
  }
}
