provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

# Encryption now comes from the platform's account-wide policy.
module "policies" {
  source = "./modules/search_policies"
  public = true
}
