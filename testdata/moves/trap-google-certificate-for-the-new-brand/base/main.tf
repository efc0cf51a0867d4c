provider "google" {
  project = "acme-web"
  region  = "europe-west1"
}

locals {
  domains = ["www.quickcart.example"]
}

resource "google_compute_global_address" "default" {
  name = "site"
}

resource "random_id" "certificate" {
  byte_length = 4
  keepers = {
    domains = join(",", local.domains)
  }
}

resource "google_compute_managed_ssl_certificate" "default" {
  name        = "site-${random_id.certificate.hex}"
  description = "Public site"
  managed {
    domains = local.domains
  }
  lifecycle {
    create_before_destroy = true
  }
}

resource "google_compute_target_https_proxy" "site" {
  name             = "site"
  url_map          = "projects/acme-web/global/urlMaps/site"
  ssl_certificates = [google_compute_managed_ssl_certificate.default.id]
}

resource "google_dns_record_set" "www" {
  managed_zone = "quickcart"
  name         = "www.quickcart.example."
  type         = "A"
  ttl          = 300
  rrdatas      = [google_compute_global_address.default.address]
}
