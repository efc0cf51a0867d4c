resource "random_string" "old" {
  length = 8
}

import {
  to = random_string.old
  id = "k3x9q2mz"
}
