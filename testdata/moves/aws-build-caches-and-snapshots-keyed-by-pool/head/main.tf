provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "pool" {
  source = "./modules/runner_pool"
  for_each = {
    android = 250
    backend = 100
  }
  name = each.key
  size = each.value
}
