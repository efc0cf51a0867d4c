provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_ec2_managed_prefix_list" "offices" {
  name           = "offices"
  address_family = "IPv4"
  max_entries    = 10
  entry {
    cidr = "198.51.100.0/26"
  }
}

resource "aws_ec2_managed_prefix_list" "probes" {
  name           = "probes"
  address_family = "IPv4"
  max_entries    = 10
  entry {
    cidr = "203.0.113.0/28"
  }
}
