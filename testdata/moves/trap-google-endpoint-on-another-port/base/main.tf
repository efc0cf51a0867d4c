provider "google" {
  project = "acme-api"
  region  = "europe-west4"
}

locals {
  machines = [{
    name = "api-1"
    ip   = "10.40.0.11"
    }, {
    name = "api-2"
    ip   = "10.40.0.12"
    }, {
    name = "api-3"
    ip   = "10.40.0.13"
  }]
}

resource "google_compute_network_endpoint" "api" {
  count                  = length(local.machines)
  network_endpoint_group = "api-backends"
  zone                   = "europe-west4-a"
  instance               = local.machines[count.index].name
  ip_address             = local.machines[count.index].ip
  port                   = 8080
}
