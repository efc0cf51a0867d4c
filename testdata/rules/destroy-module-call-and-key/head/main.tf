module "site" {
  source   = "./modules/site"
  for_each = toset(["blog"])
  name     = each.key
}
