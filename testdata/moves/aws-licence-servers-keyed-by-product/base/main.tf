provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  subnet = "subnet-0c84e2b19f7a3d655"
  image  = "ami-0a41c7e95b2d8f360"
}

resource "aws_instance" "cad" {
  ami           = local.image
  instance_type = "t3.small"
  subnet_id     = local.subnet
  tags = {
    Name = "licence-drafting"
  }
}

resource "aws_network_interface" "cad" {
  subnet_id   = local.subnet
  private_ips = ["10.20.4.10"]
}

resource "aws_network_interface_attachment" "cad" {
  instance_id          = aws_instance.cad.id
  network_interface_id = aws_network_interface.cad.id
  device_index         = 1
}

resource "aws_ebs_volume" "cad" {
  availability_zone = "eu-west-1a"
  size              = 20
  type              = "gp3"
}

resource "aws_volume_attachment" "cad" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.cad.id
  volume_id   = aws_ebs_volume.cad.id
}

resource "aws_instance" "sim" {
  ami           = local.image
  instance_type = "t3.small"
  subnet_id     = local.subnet
  tags = {
    Name = "licence-solver"
  }
}

resource "aws_network_interface" "sim" {
  subnet_id   = local.subnet
  private_ips = ["10.20.4.11"]
}

resource "aws_network_interface_attachment" "sim" {
  instance_id          = aws_instance.sim.id
  network_interface_id = aws_network_interface.sim.id
  device_index         = 1
}

resource "aws_ebs_volume" "sim" {
  availability_zone = "eu-west-1a"
  size              = 20
  type              = "gp3"
}

resource "aws_volume_attachment" "sim" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.sim.id
  volume_id   = aws_ebs_volume.sim.id
}
