provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags = {
    Name = "shop"
  }
}

resource "aws_cloudwatch_log_group" "app" {
  name = "/shop/app"
}

resource "aws_vpc" "dr" {
  region     = "eu-central-1"
  cidr_block = "10.1.0.0/16"
  tags = {
    Name = "shop-standby"
  }
}

resource "aws_cloudwatch_log_group" "dr" {
  region = "eu-central-1"
  name   = "/shop/app"
}

resource "aws_ebs_volume" "search" {
  availability_zone = "eu-west-1a"
  size              = 500
  type              = "gp3"
  tags = {
    Name = "search-data"
  }
}

resource "aws_eip" "mail" {
  domain = "vpc"
  tags = {
    Name = "mail-out"
  }
}
