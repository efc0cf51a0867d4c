resource "terraform_data" "blue" {
  triggers_replace = "a"
}

resource "terraform_data" "green" {
  triggers_replace = "b"
}

import {
  to = terraform_data.blue
  id = "seed"
}

import {
  to = terraform_data.green
  id = "seed"
}
