provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  zone_id = "Z04718263KQ5T9WB1XHDM"
}

resource "aws_eip" "vpn" {
  domain = "vpc"
  tags = {
    Name = "edge-vpn"
  }
}

resource "aws_eip" "sftp" {
  domain = "vpc"
  tags = {
    Name = "edge-sftp"
  }
}

resource "aws_eip" "mail" {
  domain = "vpc"
  tags = {
    Name = "edge-mail"
  }
}

resource "aws_route53_record" "vpn" {
  zone_id = local.zone_id
  name    = "vpn.example.com"
  type    = "A"
  ttl     = 300
  records = [aws_eip.vpn.public_ip]
}

resource "aws_route53_record" "sftp" {
  zone_id = local.zone_id
  name    = "sftp.example.com"
  type    = "A"
  ttl     = 300
  records = [aws_eip.sftp.public_ip]
}

resource "aws_route53_record" "mail" {
  zone_id = local.zone_id
  name    = "mail.example.com"
  type    = "A"
  ttl     = 300
  records = [aws_eip.mail.public_ip]
}
