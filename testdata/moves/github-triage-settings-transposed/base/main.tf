provider "github" {
  owner = "acme"
}

module "web_triage" {
  source     = "./modules/triage"
  repository = "storefront"
}

module "api_triage" {
  source     = "./modules/triage"
  repository = "orders-api"
}
