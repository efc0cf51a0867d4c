provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  zone_id = "Z04718263KQ5T9WB1XHDM"
}

module "edge" {
  source  = "./modules/edge"
  zone_id = local.zone_id
  hosts = {
    vpn  = {}
    sftp = {}
    mail = {
      pool    = "ipv4pool-ec2-0c41d7a95be3f6028"
      address = "203.0.113.25"
    }
  }
}
