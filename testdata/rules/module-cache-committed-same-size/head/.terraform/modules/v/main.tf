resource "terraform_data" "b" {
  input = "alpha-one"
}

