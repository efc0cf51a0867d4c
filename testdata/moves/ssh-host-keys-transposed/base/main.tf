module "host" {
  source   = "./modules/host"
  for_each = toset(["git", "jump"])
  name     = each.key
}
