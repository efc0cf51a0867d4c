variable "name" {}

variable "profiles" {}

resource "aws_appconfig_application" "this" {
  name = var.name
  tags = {
    Application = var.name
  }
}

resource "aws_appconfig_configuration_profile" "this" {
  for_each       = toset(var.profiles)
  application_id = aws_appconfig_application.this.id
  name           = each.key
  location_uri   = "hosted"
}
