resource "terraform_data" "release" {
  input = "2026.1"
}

module "ids" {
  source = "./modules/ids"
  count  = 1
}

import {
  to = module.ids[0].random_string.suffix
  id = "k3x9q2mz"
}
