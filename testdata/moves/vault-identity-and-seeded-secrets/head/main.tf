module "team" {
  source   = "./modules/team"
  for_each = toset(["databases", "security"])
  name     = each.key
}
