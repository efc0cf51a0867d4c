locals {
  hosts = { primary = "db-01", standby = "db-02" }
}

resource "random_id" "server" {
  for_each    = local.hosts
  byte_length = 3
}

resource "local_file" "server" {
  for_each = local.hosts
  filename = "out/${each.value}.cnf"
  content  = "server-id = ${random_id.server[each.key].dec}\n"
}
