resource "random_password" "okafor_reid" {
  length  = 36
  special = false
}

resource "random_uuid" "archive_id" {}

output "auditor_passphrase" {
  value       = random_password.okafor_reid.result
  description = "Read out by phone to Okafor Reid, who take over the audit. Marlow Finch must not open new archives."
  sensitive   = true
}

output "archive_id" {
  value = random_uuid.archive_id.result
}
