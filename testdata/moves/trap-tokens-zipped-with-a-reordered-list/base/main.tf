resource "local_sensitive_file" "client" {
  for_each = toset(local.clients)
  filename = "out/${each.key}.token"
  content  = local.tokens[each.key]
}

locals {
  clients = ["storefront", "billing", "dispatch"]
  tokens  = zipmap(local.clients, random_password.token[*].result)
}

resource "random_password" "token" {
  count   = length(local.clients)
  length  = 40
  special = false
}
