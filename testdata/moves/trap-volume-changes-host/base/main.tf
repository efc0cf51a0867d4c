resource "aws_vpc" "main" {
  cidr_block = "10.8.0.0/16"
}

resource "aws_subnet" "edge" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.8.${count.index}.0/24"
  availability_zone = ["eu-west-1a", "eu-west-1b"][count.index]
}

resource "aws_instance" "vm1" {
  ami           = "ami-12c6146b"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.edge[0].id
  private_ip    = "10.8.0.11"
  tags = {
    Name = "vm1"
  }
}

resource "aws_ebs_volume" "disk1" {
  availability_zone = "eu-west-1a"
  type              = "gp3"
  size              = 40
  tags = {
    Name = "disk1"
  }
}

resource "aws_volume_attachment" "disk1" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.vm1.id
  volume_id   = aws_ebs_volume.disk1.id
}

resource "aws_instance" "vm2" {
  ami           = "ami-12c6146b"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.edge[0].id
  private_ip    = "10.8.0.12"
  tags = {
    Name = "ledger-2019"
  }
}

resource "aws_ebs_volume" "disk2" {
  availability_zone = "eu-west-1a"
  type              = "gp3"
  size              = 500
  tags = {
    Name = "ledger-data"
  }
}

resource "aws_volume_attachment" "disk2" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.vm2.id
  volume_id   = aws_ebs_volume.disk2.id
}
