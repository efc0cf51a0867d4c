locals {
  hosts = ["web", "db", "mail"]
}

resource "random_password" "repository" {
  count  = length(local.hosts)
  length = 48
}

resource "random_integer" "minute" {
  count = length(local.hosts)
  min   = 0
  max   = 59
}

resource "local_sensitive_file" "password" {
  count    = length(local.hosts)
  filename = "hosts/${local.hosts[count.index]}/restic.pass"
  content  = random_password.repository[count.index].result
}

resource "local_file" "cron" {
  count    = length(local.hosts)
  filename = "hosts/${local.hosts[count.index]}/restic.cron"
  content  = "${random_integer.minute[count.index].result} 2 * * * root restic backup /srv\n"
}
