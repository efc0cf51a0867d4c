locals {
  zones = ["east", "west"]
}

resource "terraform_data" "zone" {
  count = length(local.zones)
  input = "zone-${local.zones[count.index]}"
}

moved {
  from = terraform_data.zone[1]
  to   = terraform_data.zone[0]
}
