provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "keys_expire" {
  default = "2027-06-30T00:00:00Z"
}

resource "aws_appsync_graphql_api" "catalogue" {
  name                = "catalogue"
  authentication_type = "API_KEY"
}

# Confidential. Store IT copies it from the console into the kiosks' device profile.
resource "aws_appsync_api_key" "kiosks" {
  api_id  = aws_appsync_graphql_api.catalogue.id
  expires = var.keys_expire
}
