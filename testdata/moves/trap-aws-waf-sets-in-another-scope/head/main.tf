provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  office_ranges  = ["203.0.113.0/26", "198.51.100.16/28"]
  partner_ranges = ["192.0.2.64/27"]
}

module "firewall" {
  source         = "./modules/firewall"
  office_ranges  = local.office_ranges
  partner_ranges = local.partner_ranges
}
