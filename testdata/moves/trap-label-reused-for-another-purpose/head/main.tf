module "monitoring" {
  source = "./modules/monitoring"
  dir    = "out"
}
