module "review" {
  source   = "./modules/preview"
  for_each = toset(["pr-797", "pr-812"])
  name     = each.key
}
