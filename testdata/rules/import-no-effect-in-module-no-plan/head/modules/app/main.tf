resource "terraform_data" "a" {
  input = "alpha-one"
}

import {
  to = terraform_data.a
  id = "x"
}

