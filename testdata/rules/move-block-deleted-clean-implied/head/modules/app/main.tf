resource "terraform_data" "app" {
  count = 1
}

resource "terraform_data" "job" {}
