provider "kubernetes" {}

module "webhook" {
  source    = "./modules/webhook"
  for_each  = toset(["sidecar-injector", "image-policy"])
  name      = each.key
  namespace = "admission"
}
