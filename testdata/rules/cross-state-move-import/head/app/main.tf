resource "random_pet" "name" {}

resource "random_integer" "port" {
  min = 8443
  max = 8443
}

import {
  to = random_integer.port
  id = "8443,8443,8443"
}
