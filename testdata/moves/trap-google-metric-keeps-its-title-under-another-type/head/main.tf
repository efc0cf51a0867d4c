provider "google" {
  project = "acme-shop"
}

module "metrics" {
  source = "./modules/gauges"
  gauges = {
    orders = {
      service = "checkout"
      title   = "Open orders"
      text    = "Orders awaiting payment"
    }
    basket_value = {
      service = "checkout"
      title   = "Basket value"
      text    = "Mean basket value in cents"
    }
    depth = {
      service = "render"
      title   = "Queue depth"
      text    = "Jobs waiting"
    }
  }
}
