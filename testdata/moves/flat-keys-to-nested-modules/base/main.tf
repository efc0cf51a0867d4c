locals {
  vhosts = {
    orders = ["api", "worker"]
    mail   = ["worker"]
  }
}

locals {
  accounts = merge([for v, us in local.vhosts : { for u in us : "${v}.${u}" => { vhost = v, user = u } }]...)
}

resource "random_password" "account" {
  for_each = local.accounts
  length   = 24
}

resource "local_sensitive_file" "url" {
  for_each = local.accounts
  filename = "out/${each.value.vhost}/${each.value.user}.url"
  content  = "amqps://${each.value.vhost}-${each.value.user}:${urlencode(random_password.account[each.key].result)}@mq.example.com/${each.value.vhost}"
}

resource "random_string" "cookie" {
  length  = 20
  special = false
}

resource "local_sensitive_file" "cookie" {
  filename = "out/erlang.cookie"
  content  = random_string.cookie.result
}
