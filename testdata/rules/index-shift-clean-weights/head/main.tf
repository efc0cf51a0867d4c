locals {
  weights = [10, 90]
}

resource "terraform_data" "route" {
  count = 2
  input = local.weights[count.index]
}
