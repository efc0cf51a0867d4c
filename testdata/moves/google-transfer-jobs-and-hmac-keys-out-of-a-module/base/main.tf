provider "google" {
  project = "acme-feeds"
}

module "prices_feed" {
  source = "./modules/feed"
  name   = "prices"
}

module "stock_feed" {
  source = "./modules/feed"
  name   = "stock"
}
