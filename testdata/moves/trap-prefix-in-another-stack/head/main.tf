provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
}

resource "aws_security_group" "web" {
  name = "web"
}

resource "aws_launch_template" "web" {
  name_prefix            = "node-"
  instance_type          = "t3.micro"
  vpc_security_group_ids = [aws_security_group.web.id]
}
