provider "aws" {
  alias                       = "tools"
  region                      = "eu-west-1"
  skip_metadata_api_check     = true
  skip_credentials_validation = true

  assume_role {
    role_arn = "arn:aws:iam::111111111111:role/terraform"
  }
}
