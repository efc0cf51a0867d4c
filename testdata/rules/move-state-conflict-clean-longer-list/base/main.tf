locals {
  zones = { dev = ["east"], prod = ["east", "west"] }[terraform.workspace]
}

resource "terraform_data" "zone" {
  count = length(local.zones)
  input = "zone-${local.zones[count.index]}"
}
