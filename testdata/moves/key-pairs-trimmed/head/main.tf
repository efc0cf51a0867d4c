provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
}

resource "tls_private_key" "workers" {
  algorithm = "ED25519"
}

resource "aws_key_pair" "workers" {
  key_name_prefix = "ssh-"
  public_key      = tls_private_key.workers.public_key_openssh
}

resource "tls_private_key" "bastion" {
  algorithm = "RSA"
}

resource "aws_key_pair" "bastion" {
  key_name_prefix = "ssh-"
  public_key      = tls_private_key.bastion.public_key_openssh
}
