variable "product" {}

variable "address" {}

variable "size" {}

variable "subnet" {}

variable "image" {}

resource "aws_instance" "this" {
  ami           = var.image
  instance_type = var.size
  subnet_id     = var.subnet
  tags = {
    Name = "licence-${var.product}"
  }
}

resource "aws_network_interface" "host_id" {
  subnet_id   = var.subnet
  private_ips = [var.address]
}

resource "aws_network_interface_attachment" "host_id" {
  instance_id          = aws_instance.this.id
  network_interface_id = aws_network_interface.host_id.id
  device_index         = 1
}

resource "aws_ebs_volume" "state" {
  availability_zone = "eu-west-1a"
  size              = 20
  type              = "gp3"
}

resource "aws_volume_attachment" "state" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.this.id
  volume_id   = aws_ebs_volume.state.id
}
