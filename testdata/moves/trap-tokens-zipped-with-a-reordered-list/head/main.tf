resource "local_sensitive_file" "client" {
  for_each = toset(local.clients)
  filename = "out/${each.key}.token"
  content  = local.tokens[each.key]
}

locals {
  clients = ["billing", "dispatch", "storefront"]
  tokens  = zipmap(local.clients, module.tokens.values)
}

module "tokens" {
  source   = "./modules/tokens"
  quantity = length(local.clients)
}
