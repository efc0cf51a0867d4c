terraform {
  backend "s3" {
    bucket       = "acme-tfstate"
    key          = "core.tfstate"
    use_lockfile = true
  }
}

resource "terraform_data" "group" {}

import {
  to = terraform_data.group
  id = "g-1"
}
