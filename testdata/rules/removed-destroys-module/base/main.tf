module "site" {
  source   = "./modules/site"
  for_each = toset(["blog", "shop"])
  name     = each.key
}

resource "terraform_data" "release" {
  input = "2026.1"
}
