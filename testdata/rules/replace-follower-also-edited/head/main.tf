locals {
  sizes = { a = 2, b = 3 }
}

resource "random_pet" "node" {
  for_each = local.sizes
  length   = each.value
}

resource "local_file" "node" {
  for_each = local.sizes
  filename = "out/${each.key}.conf"
  content  = "host ${random_pet.node[each.key].id}"
}

resource "local_file" "edited" {
  filename = "out/edited.conf"
  content  = "server ${random_pet.node["b"].id}"
}
