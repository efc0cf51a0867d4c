variable "image" {}

variable "subnet" {}

resource "aws_instance" "this" {
  ami           = var.image
  instance_type = "t3.large"
  subnet_id     = var.subnet
  tags = {
    Name = "ci-mirror"
  }
}

resource "aws_eip" "this" {
  domain   = "vpc"
  instance = aws_instance.this.id
}
