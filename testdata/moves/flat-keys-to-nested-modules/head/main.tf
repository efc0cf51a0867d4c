locals {
  vhosts = {
    orders = ["api", "worker"]
    mail   = ["worker"]
  }
}

module "vhost" {
  source   = "./modules/vhost"
  for_each = local.vhosts
  name     = each.key
  users    = toset(each.value)
}

resource "random_string" "erlang_cookie" {
  length  = 20
  special = false
}

resource "local_sensitive_file" "cookie" {
  filename = "out/erlang.cookie"
  content  = random_string.erlang_cookie.result
}
