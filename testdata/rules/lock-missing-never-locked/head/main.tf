resource "terraform_data" "release" {
  input = "2026.1"
}

resource "random_pet" "name" {}
