provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "public_subnet_id" {
  default = "subnet-0a41c7e9b2d35f608"
}

locals {
  tags = {
    Name        = "tools-prod"
    Environment = "prod"
    ManagedBy   = "terraform"
  }
}

resource "aws_ecr_repository" "images" {
  name = "tools/build-images"
  tags = local.tags
}

resource "aws_cloudwatch_log_group" "audit" {
  name              = "/tools/audit"
  retention_in_days = 90
  tags              = local.tags
}

resource "aws_efs_file_system" "jenkins_home" {
  encrypted = true
  tags      = local.tags
}

resource "aws_efs_access_point" "jenkins" {
  file_system_id = aws_efs_file_system.jenkins_home.id
  root_directory {
    path = "/jenkins"
  }
  posix_user {
    uid = 1000
    gid = 1000
  }
  tags = local.tags
}

resource "aws_eip" "agents_egress" {
  domain = "vpc"
  tags   = local.tags
}

resource "aws_nat_gateway" "agents" {
  allocation_id = aws_eip.agents_egress.id
  subnet_id     = var.public_subnet_id
  tags          = local.tags
}
