provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "application" {
  source   = "./modules/application"
  for_each = toset(["storefront", "mobile-api"])
  name     = each.key
  profiles = ["flags", "limits"]
}

resource "aws_appconfig_deployment_strategy" "gradual" {
  name                           = "gradual"
  deployment_duration_in_minutes = 20
  final_bake_time_in_minutes     = 15
  growth_factor                  = 10
  replicate_to                   = "NONE"
}
