provider "vault" {}

module "pipeline" {
  source = "./modules/pipeline"
  for_each = {
    "shop/storefront" = 412
    "data/importer"   = 877
    "data/reports"    = 903
  }
  name       = basename(each.key)
  project_id = each.value
}
