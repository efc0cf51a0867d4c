provider "google" {
  project = "acme-edge-prod"
  region  = "europe-west1"
}

resource "google_dns_managed_zone" "main" {
  name     = "example-com"
  dns_name = "example.com."
}

resource "google_dns_record_set" "site" {
  managed_zone = google_dns_managed_zone.main.name
  name         = "example.com."
  type         = "A"
  ttl          = 300
  rrdatas      = ["203.0.113.10"]
}

resource "google_dns_record_set" "site_v6" {
  managed_zone = google_dns_managed_zone.main.name
  name         = "example.com."
  type         = "AAAA"
  ttl          = 300
  rrdatas      = ["2001:db8::10"]
}

resource "google_dns_record_set" "mail" {
  managed_zone = google_dns_managed_zone.main.name
  name         = "example.com."
  type         = "MX"
  ttl          = 3600
  rrdatas      = ["10 mx.example.net."]
}

resource "google_dns_record_set" "spf" {
  managed_zone = google_dns_managed_zone.main.name
  name         = "example.com."
  type         = "TXT"
  ttl          = 3600
  rrdatas      = ["\"v=spf1 mx -all\""]
}

resource "google_dns_record_set" "www" {
  managed_zone = google_dns_managed_zone.main.name
  name         = "www.example.com."
  type         = "CNAME"
  ttl          = 300
  rrdatas      = ["example.com."]
}
