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

resource "aws_ecr_repository" "build_images" {
  name = "tools/build-images"
  tags = local.tags
}

resource "aws_cloudwatch_log_group" "tools_audit" {
  name              = "/tools/audit"
  retention_in_days = 365
  tags              = local.tags
}

resource "aws_efs_file_system" "wiki_uploads" {
  encrypted = true
  tags      = local.tags
}

resource "aws_efs_access_point" "wiki" {
  file_system_id = aws_efs_file_system.wiki_uploads.id
  root_directory {
    path = "/wiki"
  }
  posix_user {
    uid = 33
    gid = 33
  }
  tags = local.tags
}

resource "aws_eip" "wiki_ingress" {
  domain = "vpc"
  tags   = local.tags
}

resource "aws_lb" "wiki" {
  name               = "wiki"
  load_balancer_type = "network"
  subnet_mapping {
    subnet_id     = var.public_subnet_id
    allocation_id = aws_eip.wiki_ingress.id
  }
  tags = local.tags
}
