provider "kubernetes" {}

# Real money from here on. Never share this one.
resource "random_password" "live_callback" {
  length  = 48
  special = false
}

resource "random_password" "cart_cookie" {
  length  = 32
  special = false
}

resource "kubernetes_secret_v1" "payments" {
  metadata {
    name      = "payments"
    namespace = "shop"
  }
  data = {
    LIVE_MODE       = "true"
    CALLBACK_SECRET = random_password.live_callback.result
  }
}

resource "kubernetes_secret_v1" "cart" {
  metadata {
    name      = "cart"
    namespace = "shop"
  }
  data = {
    COOKIE_KEY = random_password.cart_cookie.result
  }
}
