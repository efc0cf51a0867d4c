locals {
  zones = ["east", "west"]
}

resource "local_file" "zone" {
  count    = length(local.zones)
  filename = "out/${local.zones[count.index]}.zone"
  content  = "zone ${local.zones[count.index]}"
}
