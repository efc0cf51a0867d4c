provider "google" {
  project = "acme-web"
  region  = "europe-west1"
}

locals {
  domains = ["www.basketly.example"]
}

resource "google_compute_global_address" "site" {
  name = "site"
}

resource "random_id" "site_certificate" {
  byte_length = 4
  keepers = {
    domains = join(",", local.domains)
  }
}

resource "google_compute_managed_ssl_certificate" "site" {
  name        = "site-${random_id.site_certificate.hex}"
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
  ssl_certificates = [google_compute_managed_ssl_certificate.site.id]
}

resource "google_dns_record_set" "site" {
  managed_zone = "basketly"
  name         = "www.basketly.example."
  type         = "A"
  ttl          = 300
  rrdatas      = [google_compute_global_address.site.address]
}
