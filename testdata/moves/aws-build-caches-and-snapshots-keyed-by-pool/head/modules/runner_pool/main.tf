variable "name" {}

variable "size" {}

resource "aws_ebs_volume" "cache" {
  availability_zone = "eu-west-1a"
  size              = var.size
  type              = "gp3"
  tags = {
    Pool = var.name
    Team = "ci"
  }
}

resource "aws_ebs_snapshot" "this" {
  volume_id   = aws_ebs_volume.cache.id
  description = "Warm build cache"
}

resource "aws_ssm_parameter" "snapshot_id" {
  name  = "/ci/${var.name}/snapshot"
  type  = "String"
  value = aws_ebs_snapshot.this.id
}
