locals {
  people = [{
    login = "jdoe"
    email = "jane@acme.example"
    }, {
    login = "mlee"
    email = "min@acme.example"
    }, {
    login = "rpatel"
    email = "ravi@acme.example"
  }]
}

resource "tls_private_key" "user" {
  for_each  = local.users
  algorithm = "ED25519"
}

resource "random_integer" "uid" {
  for_each = local.users
  min      = 20000
  max      = 60000
}

resource "local_file" "authorized" {
  for_each = local.users
  filename = "sftp/${each.value.login}/authorized_keys"
  content  = tls_private_key.user[each.key].public_key_openssh
}

resource "local_file" "users" {
  filename = "sftp/users.conf"
  content  = join("\n", [for k, u in local.users : format("%s::%d", u.login, random_integer.uid[k].result)])
}

locals {
  users = { for p in local.people : p.login => p }
}
