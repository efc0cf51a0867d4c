locals {
  indexes = ["products", "articles", "stores"]
}

module "index" {
  source   = "./modules/search_index"
  for_each = toset(local.indexes)
  name     = each.key
  schema   = 4
}
