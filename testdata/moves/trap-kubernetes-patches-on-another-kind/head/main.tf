module "patches" {
  source    = "./modules/patches"
  namespace = "edge"
}
