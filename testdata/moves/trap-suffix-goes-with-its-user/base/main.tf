resource "random_id" "billing" {
  byte_length = 4
}

resource "local_file" "billing" {
  filename = "billing-${random_id.billing.hex}.txt"
  content  = "ready"
}

resource "random_string" "billing" {
  length  = 24
  special = false
}

resource "terraform_data" "billing" {
  input = lower("billing-${random_string.billing.result}")
}

resource "random_password" "billing" {
  length = 20
}

output "billing_password" {
  value     = random_password.billing.result
  sensitive = true
}

resource "random_uuid" "billing" {}

output "tenant" {
  value = random_uuid.billing.result
}
