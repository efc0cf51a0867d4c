provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "route" {
  source = "./modules/event-route"
  for_each = {
    invoices  = 1800
    returns   = 600
    shipments = 600
  }
  name    = each.key
  max_age = each.value
}
