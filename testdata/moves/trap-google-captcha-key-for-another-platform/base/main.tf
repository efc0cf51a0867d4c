provider "google" {
  project = "acme-storefront"
}

resource "google_project_service" "recaptcha" {
  service            = "recaptchaenterprise.googleapis.com"
  disable_on_destroy = false
}

resource "google_recaptcha_enterprise_key" "sign_in" {
  display_name = "Sign-in"
  web_settings {
    integration_type = "SCORE"
    allowed_domains  = ["shop.example.com"]
  }
}

resource "google_recaptcha_enterprise_key" "checkout" {
  display_name = "Checkout"
  web_settings {
    integration_type = "SCORE"
    allowed_domains  = ["shop.example.com"]
  }
}

resource "google_recaptcha_enterprise_key" "loyalty" {
  display_name = "Loyalty"
  web_settings {
    integration_type = "SCORE"
    allowed_domains  = ["club.example.com"]
  }
}
