module "seed" {
  source   = "./modules/seed"
  for_each = toset(["orders", "reviews", "users"])
  table    = each.key
}

