locals {
  users = ["ana", "cy"]
}

module "user" {
  source = "./modules/app"
  count  = length(local.users)
  name   = local.users[count.index]
}
