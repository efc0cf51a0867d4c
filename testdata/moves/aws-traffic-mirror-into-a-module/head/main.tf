provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "mirror" {
  source = "./modules/traffic_mirror"
  sensor = "eni-0f92e6a03d7c5b184"
  sources = {
    bastion = "eni-0a41c7e95b2d83f60"
    proxy   = "eni-07d3b18f6c0e92a45"
  }
}
