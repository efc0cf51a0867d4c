provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_account_alternate_contact" "billing" {
  alternate_contact_type = "BILLING"
  name                   = "Priya Nair"
  title                  = "Controller"
  email_address          = "priya@example.com"
  phone_number           = "+442079460101"
}

resource "aws_account_alternate_contact" "operations" {
  alternate_contact_type = "OPERATIONS"
  name                   = "Tomas Berg"
  title                  = "Head of Platform"
  email_address          = "tomas@example.com"
  phone_number           = "+442079460102"
}
