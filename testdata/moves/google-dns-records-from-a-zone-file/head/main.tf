provider "google" {
  project = "acme-edge-prod"
  region  = "europe-west1"
}

resource "google_dns_managed_zone" "public" {
  name        = "example-com"
  dns_name    = "example.com."
  description = "Public zone"
}

resource "google_dns_record_set" "this" {
  for_each = {
    for r in yamldecode(file("${path.module}/records.yaml")) : "${r.host}/${r.type}" => r
  }
  managed_zone = google_dns_managed_zone.public.name
  name         = trimprefix("${each.value.host}.${google_dns_managed_zone.public.dns_name}", "@.")
  type         = each.value.type
  ttl          = 600
  rrdatas      = each.value.data
}
