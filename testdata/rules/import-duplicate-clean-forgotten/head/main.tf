resource "random_string" "suffix" {
  length = 8
}

import {
  to = random_string.suffix
  id = "k3x9q2mz"
}

removed {
  from = random_string.old

  lifecycle {
    destroy = false
  }
}
