resource "terraform_data" "release" {
  input = "2026.1"
}

resource "random_string" "suffix" {
  length = 8
}

import {
  to = random_string.sufix
  id = "k3x9q2mz"
}
