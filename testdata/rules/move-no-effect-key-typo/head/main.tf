locals {
  zones = ["east", "west"]
}

resource "terraform_data" "zone" {
  for_each = toset(local.zones)
  input    = "zone-${each.key}"
}

moved {
  from = terraform_data.zone[0]
  to   = terraform_data.zone["east"]
}

moved {
  # The second zone.
  from = terraform_data.zone[1]
  to   = terraform_data.zone["wets"] # was index 1
}
