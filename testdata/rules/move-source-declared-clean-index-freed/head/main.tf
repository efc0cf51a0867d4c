locals {
  zones = ["east"]
}

resource "terraform_data" "zone" {
  count = length(local.zones)
  input = "zone-${local.zones[count.index]}"
}

resource "terraform_data" "west" {
  input = "zone-west"
}

moved {
  from = terraform_data.zone[1]
  to   = terraform_data.west
}
