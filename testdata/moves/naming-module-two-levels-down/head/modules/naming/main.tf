variable "buckets" {}

resource "random_pet" "base" {
  length = 2
}

resource "random_string" "suffix" {
  for_each = toset(var.buckets)
  length   = 6
  upper    = false
  special  = false
}

output "cluster" {
  value = "k8s-${random_pet.base.id}"
}

output "buckets" {
  value = { for k, s in random_string.suffix : k => "${k}-${s.result}" }
}
