variable "sites" {
  default = ["lyon", "zurich"]
}

module "branch" {
  source   = "./modules/site"
  for_each = toset(var.sites)
  name     = each.value
}
