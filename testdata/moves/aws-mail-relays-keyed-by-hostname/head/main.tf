provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  hosts = ["mx-out", "mx-bulk"]
}

module "relay" {
  source     = "./modules/relay"
  for_each   = toset(local.hosts)
  hostname   = each.key
  queue_size = 60
}
