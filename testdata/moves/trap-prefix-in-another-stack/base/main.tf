provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
}

resource "aws_security_group" "batch" {
  name = "batch"
}

resource "aws_launch_template" "batch" {
  name_prefix            = "node-"
  instance_type          = "t3.micro"
  vpc_security_group_ids = [aws_security_group.batch.id]
}
