# Day passes are discontinued. Berth holders pay for the season, and get this by post.
resource "random_password" "berth_holder" {
  length  = 10
  special = false
}

resource "local_sensitive_file" "voucher" {
  filename = "out/voucher.json"
  content = jsonencode({
    code     = random_password.berth_holder.result
    duration = "4380h"
  })
}

resource "random_uuid" "portal_id" {}

output "portal_id" {
  value = random_uuid.portal_id.result
}
