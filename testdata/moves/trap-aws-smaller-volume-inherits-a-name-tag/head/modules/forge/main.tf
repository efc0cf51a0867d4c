variable "name" {}

variable "zone" {}

variable "subnet" {}

resource "aws_instance" "this" {
  ami           = "ami-0a41c7e95b2d8f360"
  instance_type = "m6i.large"
  subnet_id     = var.subnet
  tags = {
    Name = var.name
  }
}

resource "aws_ebs_volume" "repositories" {
  availability_zone = var.zone
  size              = 500
  type              = "gp3"
  encrypted         = true
  tags = {
    Name = "${var.name}-repositories"
  }
}

resource "aws_volume_attachment" "repositories" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.this.id
  volume_id   = aws_ebs_volume.repositories.id
}

resource "aws_ebs_volume" "data" {
  availability_zone = var.zone
  size              = 100
  type              = "gp3"
  encrypted         = true
  tags = {
    Name = "${var.name}-data"
  }
}

resource "aws_volume_attachment" "data" {
  device_name = "/dev/sdg"
  instance_id = aws_instance.this.id
  volume_id   = aws_ebs_volume.data.id
}
