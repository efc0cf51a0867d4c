resource "aws_vpc" "main" {
  cidr_block = "10.8.0.0/16"
}

resource "aws_subnet" "edge" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.8.${count.index}.0/24"
  availability_zone = ["eu-west-1a", "eu-west-1b"][count.index]
}

resource "aws_instance" "wiki" {
  ami           = "ami-12c6146b"
  instance_type = "t3.medium"
  subnet_id     = aws_subnet.edge[0].id
  private_ip    = "10.8.0.11"
  tags = {
    Name = "wiki"
  }
}

resource "aws_ebs_volume" "wiki" {
  availability_zone = "eu-west-1a"
  type              = "gp3"
  size              = 60
  tags = {
    Name = "wiki-data"
  }
}

resource "aws_volume_attachment" "wiki" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.wiki.id
  volume_id   = aws_ebs_volume.wiki.id
}

resource "aws_instance" "ledger" {
  ami           = "ami-1812bb61"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.edge[0].id
  private_ip    = "10.8.0.40"
  tags = {
    Name = "ledger-2026"
  }
}

resource "aws_ebs_volume" "ledger" {
  availability_zone = "eu-west-1a"
  type              = "gp3"
  size              = 500
  tags = {
    Name = "ledger-data"
  }
}

resource "aws_volume_attachment" "ledger" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.ledger.id
  volume_id   = aws_ebs_volume.ledger.id
}
