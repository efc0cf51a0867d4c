variable "shop_domain" {}

variable "payment_domain" {}

variable "loyalty_package" {}

resource "google_project_service" "this" {
  service            = "recaptchaenterprise.googleapis.com"
  disable_on_destroy = false
}

resource "google_recaptcha_enterprise_key" "sign_in" {
  display_name = "Sign-in"
  web_settings {
    integration_type = "SCORE"
    allowed_domains  = [var.shop_domain]
  }
}

resource "google_recaptcha_enterprise_key" "checkout" {
  display_name = "Checkout"
  web_settings {
    integration_type = "SCORE"
    allowed_domains  = [var.shop_domain, var.payment_domain]
  }
}

resource "google_recaptcha_enterprise_key" "loyalty" {
  display_name = "Loyalty"
  android_settings {
    allowed_package_names = [var.loyalty_package]
  }
}
