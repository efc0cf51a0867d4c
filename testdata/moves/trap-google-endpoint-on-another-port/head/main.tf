provider "google" {
  project = "acme-api"
  region  = "europe-west4"
}

locals {
  machines = {
    api-1 = {
      ip   = "10.40.0.11"
      port = 8080
    }
    api-2 = {
      ip   = "10.40.0.12"
      port = 8080
    }
    api-3 = {
      ip   = "10.40.0.13"
      port = 9080
    }
  }
}

resource "google_compute_network_endpoint" "api" {
  for_each               = local.machines
  network_endpoint_group = "api-backends"
  zone                   = "europe-west4-a"
  instance               = each.key
  ip_address             = each.value.ip
  port                   = each.value.port
}
