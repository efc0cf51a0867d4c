provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
}

resource "tls_private_key" "one" {
  algorithm = "ED25519"
}

resource "aws_key_pair" "one" {
  key_name_prefix = "ssh-"
  public_key      = tls_private_key.one.public_key_openssh
}

resource "tls_private_key" "two" {
  algorithm = "RSA"
}

resource "aws_key_pair" "two" {
  key_name_prefix = "ssh-"
  public_key      = tls_private_key.two.public_key_openssh
}
