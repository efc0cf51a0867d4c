variable "depth" {}

resource "terraform_data" "head" { input = "head" }

resource "terraform_data" "slot" { count = var.depth }
