resource "terraform_data" "keep" {
  input = "kept"
}

resource "random_integer" "old_port" {
  count = 0
  min   = 1024
  max   = 65535
}

resource "random_integer" "port" {
  min = 1024
  max = 65535
}

import {
  to = random_integer.old_port[0]
  id = "8443,1024,65535"
}
