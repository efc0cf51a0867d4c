resource "terraform_data" "blue" {
  triggers_replace = "a"
}

resource "terraform_data" "green" {
  triggers_replace = "b"
}
