locals {
  zones = { dev = ["east", "west"], prod = ["west", "east"] }[terraform.workspace]
}

resource "terraform_data" "zone" {
  for_each = toset(local.zones)
  input    = "zone-${each.key}"
}
