# Printed on every till receipt.
resource "random_password" "day_visitor" {
  length  = 10
  special = false
}

resource "local_sensitive_file" "voucher" {
  filename = "out/voucher.json"
  content = jsonencode({
    code     = random_password.day_visitor.result
    duration = "24h"
  })
}

resource "random_uuid" "portal" {}

output "portal_id" {
  value = random_uuid.portal.result
}
