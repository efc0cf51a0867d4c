locals {
  zones = { dev = ["east"], prod = ["east", "west"] }[terraform.workspace]
}

resource "terraform_data" "zone" {
  for_each = toset(local.zones)
  input    = "zone-${each.key}"
}
