resource "random_string" "suffix" {
  length = 8
}


resource "terraform_data" "release" {
  input = "2026.1"
}
