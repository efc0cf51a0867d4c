provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_security_group" "tools" {
  name   = "internal-tools"
  vpc_id = "vpc-0b71d2e94c3a85f60"
}

resource "aws_instance" "runner" {
  ami                    = "ami-0c38b837cd80f13bb"
  instance_type          = "t3.large"
  subnet_id              = "subnet-04e1a7c92b5d3f806"
  iam_instance_profile   = "ci-runner"
  user_data              = "#!/bin/sh\n/opt/bootstrap ci-runner\n"
  vpc_security_group_ids = [aws_security_group.tools.id]
  tags = {
    Name = "ci-runner"
  }
}

resource "aws_eip" "runner" {
  domain   = "vpc"
  instance = aws_instance.runner.id
}

resource "aws_ebs_volume" "runner_cache" {
  availability_zone = "eu-west-1a"
  size              = 100
  type              = "gp3"
  encrypted         = true
}

resource "aws_volume_attachment" "runner_cache" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.runner.id
  volume_id   = aws_ebs_volume.runner_cache.id
}
