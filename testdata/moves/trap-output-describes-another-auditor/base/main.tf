resource "random_password" "marlow_finch" {
  length  = 36
  special = false
}

resource "random_uuid" "archive" {}

output "auditor_passphrase" {
  value       = random_password.marlow_finch.result
  description = "Read out by phone to Marlow Finch LLP, our auditors."
  sensitive   = true
}

output "archive_id" {
  value = random_uuid.archive.result
}
