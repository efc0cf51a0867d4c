provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  subnet = "subnet-03a1f7c52d9e8b460"
  images = {
    ubuntu  = "ami-0a41c7e95b2d8f360"
    windows = "ami-07be3d19c4f6a2e85"
  }
}

resource "aws_instance" "builder" {
  ami           = local.images.ubuntu
  instance_type = "m6i.xlarge"
  subnet_id     = local.subnet
  user_data     = "#!/bin/sh\napt-get install -y build-essential\n"
  tags = {
    Name = "ci-builder"
  }
  lifecycle {
    ignore_changes = [ami, user_data]
  }
}

resource "aws_instance" "mirror" {
  ami           = local.images.ubuntu
  instance_type = "t3.medium"
  subnet_id     = local.subnet
  tags = {
    Name = "ci-mirror"
  }
}

resource "aws_eip" "mirror" {
  domain   = "vpc"
  instance = aws_instance.mirror.id
}
