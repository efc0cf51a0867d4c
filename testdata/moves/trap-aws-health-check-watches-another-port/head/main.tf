provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "mail" {
  source = "./modules/host_checks"
  host   = "mail.example.com"
  ports = {
    smtp       = 25
    submission = 587
  }
}
