locals {
  ids = { a = "k3x9q2mz", b = "p7w2m4rt" }
}

resource "random_string" "suffix" {
  for_each = toset(["a", "b"])
  length   = 8
}

import {
  for_each = local.ids
  to       = random_string.suffix[each.key]
  id       = each.value
}

resource "terraform_data" "release" {
  input = "2026.1"
}
