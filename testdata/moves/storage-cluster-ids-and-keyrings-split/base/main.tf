module "ceph" {
  source    = "./modules/ceph"
  directory = "out"
}
