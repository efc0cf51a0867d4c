provider "aws" {
  region                      = "eu-west-1"
  skip_metadata_api_check     = true
  skip_credentials_validation = true
}
