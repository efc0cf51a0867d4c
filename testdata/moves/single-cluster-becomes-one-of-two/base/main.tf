module "cluster" {
  source     = "./modules/cluster"
  datacenter = "dc1"
}
