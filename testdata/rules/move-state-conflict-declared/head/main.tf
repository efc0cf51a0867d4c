locals {
  zones = { dev = { east = "zone-east" }, prod = { a = "zone-west" } }[terraform.workspace]
}

resource "local_file" "zone" {
  for_each = local.zones
  filename = "out/${each.value}"
  content  = "authoritative"
}
