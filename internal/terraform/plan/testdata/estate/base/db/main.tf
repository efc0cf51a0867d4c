variable "secret" {
  sensitive = true
}

resource "terraform_data" "this" {}
