locals {
  zones = { dev = ["east", "west"], prod = ["west", "east"] }[terraform.workspace]
}

resource "terraform_data" "zone" {
  count = length(local.zones)
  input = "zone-${local.zones[count.index]}"
}
