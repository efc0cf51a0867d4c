locals {
  users = ["ben", "cy"]
}

resource "terraform_data" "user" {
  count            = length(local.users)
  triggers_replace = local.users[count.index]
}

resource "terraform_data" "key" {
  count            = length(local.users)
  triggers_replace = terraform_data.user[count.index].id
}
