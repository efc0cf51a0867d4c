provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_appconfig_application" "web" {
  name = "storefront"
}

resource "aws_appconfig_application" "mobile" {
  name = "mobile-api"
}

resource "aws_appconfig_configuration_profile" "web" {
  count          = 2
  application_id = aws_appconfig_application.web.id
  name           = ["flags", "limits"][count.index]
  location_uri   = "hosted"
}

resource "aws_appconfig_configuration_profile" "mobile" {
  count          = 2
  application_id = aws_appconfig_application.mobile.id
  name           = ["limits", "flags"][count.index]
  location_uri   = "hosted"
}

resource "aws_appconfig_deployment_strategy" "default" {
  name                           = "gradual"
  deployment_duration_in_minutes = 20
  final_bake_time_in_minutes     = 5
  growth_factor                  = 10
  replicate_to                   = "NONE"
}
