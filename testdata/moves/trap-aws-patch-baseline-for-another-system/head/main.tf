provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "patching" {
  source   = "./modules/patching"
  schedule = "cron(0 2 ? * SUN *)"
  baselines = {
    AMAZON_LINUX_2023 = {
      name   = "security-after-3-days"
      days   = 3
      key    = "CLASSIFICATION"
      values = ["Security"]
    }
    UBUNTU = {
      name   = "critical-at-once"
      days   = 0
      key    = "PRIORITY"
      values = ["Required"]
    }
  }
}
