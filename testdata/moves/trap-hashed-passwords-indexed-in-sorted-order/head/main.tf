locals {
  users = ["web", "checkout", "mailer"]
}

resource "random_password" "user" {
  for_each = toset(local.users)
  length   = 40
  special  = false
}

resource "local_sensitive_file" "acl" {
  for_each = toset(local.users)
  filename = "out/acl/${each.key}.acl"
  content  = "user ${each.key} on #${sha256(random_password.user[each.key].result)} ~${each.key}:* +@all\n"
}

output "passwords" {
  value     = [for name in local.users : "${name}:${random_password.user[name].result}"]
  sensitive = true
}
