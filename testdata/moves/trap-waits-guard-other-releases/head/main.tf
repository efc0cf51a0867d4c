module "platform" {
  source = "./modules/addons"
  charts = "./charts"
}
