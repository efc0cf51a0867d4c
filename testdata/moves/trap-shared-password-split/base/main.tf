resource "local_sensitive_file" "env" {
  for_each = toset(["api", "worker", "cron", "cache"])
  filename = "env/${each.key}.env"
  content  = "PASSWORD=${local.passwords[each.key]}\n"
}

resource "random_password" "db" {
  length  = 24
  special = false
}

resource "random_password" "redis" {
  length  = 24
  special = false
}

locals {
  passwords = {
    api    = random_password.db.result
    worker = random_password.db.result
    cron   = random_password.db.result
    cache  = random_password.redis.result
  }
}
