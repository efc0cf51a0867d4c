provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  hosts = ["mx-out", "mx-bulk"]
}

resource "aws_instance" "relay" {
  count         = length(local.hosts)
  ami           = "ami-0a41c7e95b2d8f360"
  instance_type = "t3.small"
  subnet_id     = "subnet-0c84e2b19f7a3d655"
  tags = {
    Name = local.hosts[count.index]
  }
}

resource "aws_ebs_volume" "spool" {
  count             = length(local.hosts)
  availability_zone = "eu-west-1a"
  size              = 40
  type              = "gp3"
}

resource "aws_volume_attachment" "spool" {
  count       = length(local.hosts)
  device_name = "/dev/sdf"
  instance_id = aws_instance.relay[count.index].id
  volume_id   = aws_ebs_volume.spool[count.index].id
}

resource "aws_eip" "relay" {
  count  = length(local.hosts)
  domain = "vpc"
}

resource "aws_eip_association" "relay" {
  count         = length(local.hosts)
  instance_id   = aws_instance.relay[count.index].id
  allocation_id = aws_eip.relay[count.index].id
}
