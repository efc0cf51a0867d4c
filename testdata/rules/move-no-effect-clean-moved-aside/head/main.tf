locals {
  zones = ["east"]
}

resource "terraform_data" "zone" {
  for_each = toset(local.zones)
  input    = "zone-${each.key}"
}

moved {
  from = terraform_data.zone["west"]
  to   = terraform_data.retired
}

removed {
  from = terraform_data.retired

  lifecycle {
    destroy = false
  }
}
