resource "terraform_data" "keep" {
  input = "kept"
}

resource "random_string" "s" {
  for_each = toset(["a"])
  length = 8
}

import {
  to = random_string.s["b"]
  id = "abcdefgh"
}

