locals {
  weights = [90, 10]
}

resource "terraform_data" "route" {
  count = 2
  input = local.weights[count.index]
}
