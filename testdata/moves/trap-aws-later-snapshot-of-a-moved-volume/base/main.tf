provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_ebs_volume" "data" {
  availability_zone = "eu-west-1a"
  size              = 500
  type              = "gp3"
  encrypted         = true
  tags = {
    Name = "ledger-data"
  }
}

# Taken in March, in case the database upgrade has to be rolled back.
resource "aws_ebs_snapshot" "before_upgrade" {
  volume_id = aws_ebs_volume.data.id
}
