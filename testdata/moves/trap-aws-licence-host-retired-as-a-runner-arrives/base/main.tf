provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_security_group" "sg" {
  name   = "internal-tools"
  vpc_id = "vpc-0b71d2e94c3a85f60"
}

resource "aws_instance" "flexlm" {
  ami                    = "ami-0c38b837cd80f13bb"
  instance_type          = "t3.large"
  subnet_id              = "subnet-04e1a7c92b5d3f806"
  iam_instance_profile   = "flexlm"
  user_data              = "#!/bin/sh\n/opt/bootstrap flexlm\n"
  vpc_security_group_ids = [aws_security_group.sg.id]
  tags = {
    Name = "flexlm"
  }
}

resource "aws_eip" "flexlm" {
  domain   = "vpc"
  instance = aws_instance.flexlm.id
}

resource "aws_ebs_volume" "flexlm_data" {
  availability_zone = "eu-west-1a"
  size              = 100
  type              = "gp3"
  encrypted         = true
}

resource "aws_volume_attachment" "flexlm_data" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.flexlm.id
  volume_id   = aws_ebs_volume.flexlm_data.id
}

resource "aws_route53_record" "flexlm" {
  zone_id = "Z04718263KQ5T8WXN2PLM"
  name    = "licences.example.com"
  type    = "A"
  ttl     = 300
  records = [aws_eip.flexlm.public_ip]
}
