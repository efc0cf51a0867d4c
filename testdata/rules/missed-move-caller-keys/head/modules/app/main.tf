variable "zones" {}

resource "terraform_data" "zone" {
  for_each = toset(var.zones)
  input    = "zone-${each.key}"
}
