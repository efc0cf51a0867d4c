provider "kubernetes" {}

module "shop" {
  source = "./modules/shop"
  for_each = {
    shop-germany     = "de"
    shop-france      = "fr"
    shop-netherlands = "nl"
  }
  namespace = each.key
  locale    = each.value
}
