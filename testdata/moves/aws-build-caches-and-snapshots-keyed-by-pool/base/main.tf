provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  pools = ["android", "backend"]
}

resource "aws_ebs_volume" "cache" {
  count             = 2
  availability_zone = "eu-west-1a"
  size              = 100
  type              = "gp3"
  tags = {
    Pool = local.pools[count.index]
  }
}

resource "aws_ebs_snapshot" "seed" {
  count       = 2
  volume_id   = aws_ebs_volume.cache[count.index].id
  description = "Warm build cache"
}

resource "aws_ssm_parameter" "seed" {
  count = 2
  name  = "/ci/${local.pools[count.index]}/snapshot"
  type  = "String"
  value = aws_ebs_snapshot.seed[count.index].id
}
