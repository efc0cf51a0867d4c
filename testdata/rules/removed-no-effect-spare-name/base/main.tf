locals {
  zones = ["east", "west"]
}

resource "terraform_data" "zone" {
  for_each = toset(local.zones)
  input    = "zone-${each.key}"
}
