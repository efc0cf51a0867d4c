provider "kubernetes" {}

module "cluster" {
  source = "./modules/cluster_defaults"
  priorities = {
    customer-facing = {
      value = 100000
      about = "Serves requests from customers"
    }
    batch = {
      value = 100
      about = "May be evicted"
    }
    preview = {
      value = 50
      about = "May be evicted"
    }
  }
  disks = {
    fast = "gp3"
    bulk = "st1"
  }
}
