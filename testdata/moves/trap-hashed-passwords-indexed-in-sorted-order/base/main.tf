locals {
  users = ["web", "checkout", "mailer"]
}

resource "random_password" "user" {
  count   = length(local.users)
  length  = 40
  special = false
}

resource "local_sensitive_file" "acl" {
  count    = length(local.users)
  filename = "out/acl/${local.users[count.index]}.acl"
  content  = "user ${local.users[count.index]} on #${sha256(random_password.user[index(sort(local.users), local.users[count.index])].result)} ~${local.users[count.index]}:* +@all\n"
}

output "passwords" {
  value     = zipmap(sort(local.users), random_password.user[*].result)
  sensitive = true
}
