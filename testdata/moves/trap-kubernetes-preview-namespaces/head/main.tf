module "preview" {
  source   = "./modules/preview"
  for_each = toset(["pr-812", "pr-830"])
  name     = each.key
}
