provider "github" {
  owner = "acme"
}

module "environment" {
  source     = "./modules/environment"
  for_each   = toset(["preview", "staging", "production"])
  repository = "storefront"
  name       = each.key
  wait       = each.key == "production" ? 10 : null
  variables = {
    APP_URL   = "https://${each.key}.shop.example.com"
    LOG_LEVEL = "info"
  }
}
