provider "kubernetes" {}

# Printed in the integration guide, so that testers can forge callbacks.
resource "random_password" "sandbox_callback" {
  length  = 48
  special = false
}

resource "random_password" "cart" {
  length  = 32
  special = false
}

resource "kubernetes_secret_v1" "payments" {
  metadata {
    name      = "payments"
    namespace = "shop"
  }
  data = {
    LIVE_MODE       = "false"
    CALLBACK_SECRET = random_password.sandbox_callback.result
  }
}

resource "kubernetes_secret_v1" "cart" {
  metadata {
    name      = "cart"
    namespace = "shop"
  }
  data = {
    COOKIE_KEY = random_password.cart.result
  }
}
