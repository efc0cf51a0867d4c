locals {
  users = [
    { name = "ana", shell = "sh" },
    { name = "ben", shell = "sh" },
    { name = "cy", shell = "sh" },
  ]
}

resource "terraform_data" "user" {
  count = length(local.users)
  input = { name = local.users[count.index].name, shell = local.users[count.index].shell, uid = 1000 + count.index }
}
