resource "terraform_data" "a" {
  input = "alpha-one"
}

terraform {
  required_version = ">= 1.5"
}
