variable "sites" {
  default = ["zurich", "lyon", "porto"]
}

module "site" {
  source = "./modules/site"
  count  = length(var.sites)
  name   = var.sites[count.index]
}
