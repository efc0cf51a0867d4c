provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_ebs_volume" "ledger" {
  availability_zone = "eu-west-1a"
  size              = 500
  type              = "gp3"
  encrypted         = true
  tags = {
    Name = "ledger-data"
  }
}

# The books as they stand at the close of the year, for the auditors.
resource "aws_ebs_snapshot" "year_end" {
  volume_id = aws_ebs_volume.ledger.id
  tags = {
    Retention = "7y"
  }
}
