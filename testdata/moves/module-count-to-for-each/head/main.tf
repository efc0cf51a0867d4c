module "team" {
  source   = "./modules/team"
  for_each = toset(["billing", "mobile", "search"])
  name     = each.key
}
