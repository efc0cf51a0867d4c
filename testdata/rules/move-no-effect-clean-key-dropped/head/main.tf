locals {
  zones = ["east"]
}

resource "terraform_data" "region" {
  for_each = toset(local.zones)
  input    = "zone-${each.key}"
}

moved {
  from = terraform_data.zone
  to   = terraform_data.region
}
