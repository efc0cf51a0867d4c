locals {
  hosts = { primary = "db-02", standby = "db-03" }
}

resource "random_id" "database" {
  for_each    = local.hosts
  byte_length = 3
}

resource "local_file" "database" {
  for_each = local.hosts
  filename = "out/${each.value}.cnf"
  content  = "server-id = ${random_id.database[each.key].dec}\n"
}
