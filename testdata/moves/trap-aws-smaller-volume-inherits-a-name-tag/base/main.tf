provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_instance" "forge" {
  ami           = "ami-0a41c7e95b2d8f360"
  instance_type = "m6i.large"
  subnet_id     = "subnet-03a1f7c52d9e8b460"
  tags = {
    Name = "forge"
  }
}

resource "aws_ebs_volume" "data" {
  availability_zone = "eu-west-1a"
  size              = 500
  type              = "gp3"
  encrypted         = true
  tags = {
    Name = "forge-data"
  }
}

resource "aws_volume_attachment" "data" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.forge.id
  volume_id   = aws_ebs_volume.data.id
}
