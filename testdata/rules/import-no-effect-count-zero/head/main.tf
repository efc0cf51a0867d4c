resource "terraform_data" "keep" {
  input = "kept"
}

resource "random_string" "s" {
  count = 0
  length = 8
}

import {
  to = random_string.s[0]
  id = "abcdefgh"
}

