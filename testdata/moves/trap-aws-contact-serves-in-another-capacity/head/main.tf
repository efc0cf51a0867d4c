provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  contacts = {
    BILLING = {
      name  = "Priya Nair"
      title = "Controller"
      email = "priya@example.com"
      phone = "+442079460101"
    }
    SECURITY = {
      name  = "Tomas Berg"
      title = "Head of Platform"
      email = "tomas@example.com"
      phone = "+442079460102"
    }
  }
}

resource "aws_account_alternate_contact" "this" {
  for_each               = local.contacts
  alternate_contact_type = each.key
  name                   = each.value.name
  title                  = each.value.title
  email_address          = each.value.email
  phone_number           = each.value.phone
}
