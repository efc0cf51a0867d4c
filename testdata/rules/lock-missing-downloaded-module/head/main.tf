resource "random_pet" "name" {
  length = 2
}

resource "terraform_data" "release" {
  input = "2026.1"
}
