module "app" {
  source   = "./modules/app"
  for_each = toset(["orders", "stock"])
  name     = each.key
}
