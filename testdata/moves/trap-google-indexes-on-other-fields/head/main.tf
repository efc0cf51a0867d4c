provider "google" {
  project = "acme-shop-prod"
  region  = "europe-west1"
}

module "orders_db" {
  source = "./modules/firestore"
  name   = "orders"
  indexes = {
    by_customer = "customerId"
    by_coupon   = "couponCode"
    by_status   = "status"
  }
}
