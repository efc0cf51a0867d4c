resource "terraform_data" "a" {
  input = "alpha-one"
}

