locals {
  hosts = toset(["mail", "files"])
}

resource "random_integer" "start_minute" {
  for_each = local.hosts
  min      = 0
  max      = 59
}

resource "random_uuid" "ping" {
  for_each = local.hosts
}

resource "local_file" "crontab" {
  for_each = local.hosts
  filename = "out/${each.key}.cron"
  content  = "${random_integer.start_minute[each.key].result} 2 * * * backup --ping ${random_uuid.ping[each.key].result}\n"
}
