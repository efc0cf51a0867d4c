module "registry" {
  source = "./modules/registry"
  name   = "harbor"
  chart  = "./charts/harbor"
}
