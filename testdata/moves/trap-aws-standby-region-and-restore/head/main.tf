provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_vpc" "primary" {
  cidr_block = "10.0.0.0/16"
  tags = {
    Name = "shop"
  }
}

resource "aws_cloudwatch_log_group" "primary" {
  name = "/shop/app"
}

resource "aws_vpc" "standby" {
  region     = "eu-north-1"
  cidr_block = "10.1.0.0/16"
  tags = {
    Name = "shop-standby"
  }
}

resource "aws_cloudwatch_log_group" "standby" {
  region = "eu-north-1"
  name   = "/shop/app"
}

resource "aws_ebs_volume" "search_restored" {
  availability_zone = "eu-west-1a"
  size              = 500
  type              = "gp3"
  snapshot_id       = "snap-07d3c1be52a9f4406"
  tags = {
    Name = "search-data"
  }
}

# The old address is on a blocklist.
resource "aws_eip" "mail_replacement" {
  domain = "vpc"
  tags = {
    Name = "mail-out"
  }
}
