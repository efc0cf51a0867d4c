resource "terraform_data" "keep" {
  input = "kept"
}

variable "n" {
  default = 0
}
resource "terraform_data" "a" {
  count = var.n
}

import {
  to = terraform_data.a[0]
  id = "x"
}

