resource "random_pet" "name" {}

resource "random_string" "suffix" {
  length  = 8
  special = false
}
