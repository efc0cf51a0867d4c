resource "random_id" "search" {
  byte_length = 4
}

resource "local_file" "search" {
  filename = "search-${random_id.search.hex}.txt"
  content  = "ready"
}

resource "random_string" "search" {
  length  = 24
  special = false
}

resource "terraform_data" "search" {
  input = lower("search-${random_string.search.result}")
}

resource "random_password" "search" {
  length = 20
}

output "search_password" {
  value     = random_password.search.result
  sensitive = true
}

resource "random_uuid" "search" {}

output "tenant" {
  value = "shared"
}
