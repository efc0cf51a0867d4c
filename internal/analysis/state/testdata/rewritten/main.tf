provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_launch_configuration" "web" {
  image_id      = "ami-12345678"
  instance_type = "t3.micro"
  user_data     = "#!/bin/sh\necho hello\n"
}

resource "aws_security_group_rule" "out" {
  security_group_id = "sg-12345678"
  type              = "egress"
  protocol          = "all"
  from_port         = 0
  to_port           = 0
  self              = true
}

resource "aws_security_group_rule" "in" {
  security_group_id = "sg-12345678"
  type              = "ingress"
  protocol          = "6"
  from_port         = 443
  to_port           = 443
  self              = true
}
