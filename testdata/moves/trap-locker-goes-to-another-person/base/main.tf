locals {
  people = ["ines", "jonas", "kemal"]
}

resource "random_password" "code" {
  count   = 3
  length  = 12
  special = false
}

resource "local_sensitive_file" "code" {
  count    = 3
  filename = "out/locker-${count.index}.code"
  content  = random_password.code[count.index].result
}

resource "local_file" "card" {
  count    = 3
  filename = "out/locker-${count.index}.card"
  content  = local.people[count.index]
}
