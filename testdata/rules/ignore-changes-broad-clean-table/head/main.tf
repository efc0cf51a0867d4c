terraform {
  backend "s3" {
    bucket       = "acme-tfstate"
    key          = "app.tfstate"
    use_lockfile = true
  }
}

locals {
  pools = {
    default = { size = 1 }
    gpu     = { size = 3 }
  }
}

variable "pool" {}

resource "terraform_data" "pool" {
  input = local.pools[var.pool].size

  lifecycle {
    ignore_changes = [input]
  }
}
