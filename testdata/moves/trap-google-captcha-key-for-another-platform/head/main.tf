provider "google" {
  project = "acme-storefront"
}

module "bot_defence" {
  source          = "./modules/bot_defence"
  shop_domain     = "shop.example.com"
  payment_domain  = "pay.example.com"
  loyalty_package = "com.example.club"
}
