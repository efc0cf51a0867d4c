resource "terraform_data" "b" {
  input = "alpha-one"
}

moved {
  from = resource.terraform_data.a
  to   = resource.terraform_data.b
}

