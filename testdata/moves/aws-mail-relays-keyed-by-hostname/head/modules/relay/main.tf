variable "hostname" {}

variable "queue_size" {}

resource "aws_instance" "this" {
  ami           = "ami-0a41c7e95b2d8f360"
  instance_type = "t3.small"
  subnet_id     = "subnet-0c84e2b19f7a3d655"
  tags = {
    Name = var.hostname
  }
}

resource "aws_ebs_volume" "queue" {
  availability_zone = "eu-west-1a"
  size              = var.queue_size
  type              = "gp3"
}

resource "aws_volume_attachment" "queue" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.this.id
  volume_id   = aws_ebs_volume.queue.id
}

resource "aws_eip" "sender" {
  domain = "vpc"
}

resource "aws_eip_association" "sender" {
  instance_id   = aws_instance.this.id
  allocation_id = aws_eip.sender.id
}
