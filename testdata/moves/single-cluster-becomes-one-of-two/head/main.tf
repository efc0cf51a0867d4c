module "cluster" {
  source = "./modules/cluster"
  for_each = {
    production = "dc1"
    staging    = "dc2"
  }
  datacenter = each.value
}
