locals {
  zones = ["east", "west"]
}

resource "terraform_data" "zone" {
  count = length(local.zones)
  input = "zone-${local.zones[count.index]}"
}
