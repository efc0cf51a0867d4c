locals {
  zones = { dev = ["east", "west"], prod = ["west", "east"] }[terraform.workspace]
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
  from = terraform_data.zone[1]
  to   = terraform_data.zone["west"]
}
