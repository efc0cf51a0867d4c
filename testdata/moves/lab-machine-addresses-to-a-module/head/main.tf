module "machine" {
  source   = "./modules/machine"
  for_each = toset(["router", "dns", "builder"])
  name     = each.key
  memory   = 4096
}
