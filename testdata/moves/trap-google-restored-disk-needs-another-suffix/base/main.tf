provider "google" {
  project = "acme-ledger"
}

resource "random_id" "initial" {
  byte_length = 3
}

resource "google_compute_disk" "ledger" {
  name = "ledger-${random_id.initial.hex}"
  zone = "europe-west1-b"
  type = "pd-ssd"
  size = 500
  lifecycle {
    create_before_destroy = true
  }
}

resource "random_id" "scratch" {
  byte_length = 3
}

resource "google_compute_disk" "scratch" {
  name = "scratch-${random_id.scratch.hex}"
  zone = "europe-west1-b"
  type = "pd-balanced"
  size = 100
}
