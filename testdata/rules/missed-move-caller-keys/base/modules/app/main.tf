variable "zones" {}

resource "terraform_data" "zone" {
  count = length(var.zones)
  input = "zone-${var.zones[count.index]}"
}
