variable "name" {}

resource "random_uuid" "id" {}

resource "random_password" "api_key" {
  length  = 32
  special = false
}

resource "terraform_data" "record" {
  input = {
    tenant   = var.name
    uuid     = random_uuid.id.result
    key_hash = sha256(random_password.api_key.result)
  }
}

output "id" {
  value = random_uuid.id.result
}
