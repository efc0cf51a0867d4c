module "site" {
  source   = "./modules/site"
  for_each = toset(["blog", "shop"])
  name     = each.key
}

module "docs" {
  source = "./modules/site"
  name   = "docs"
}
