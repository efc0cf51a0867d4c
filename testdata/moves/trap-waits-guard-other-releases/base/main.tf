module "addons" {
  source = "./modules/addons"
  charts = "./charts"
}
