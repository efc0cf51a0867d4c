provider "google" {
  project = "acme-ledger"
}

# The restored disk is made while the corrupt one still exists, so it needs another name.
resource "random_id" "restored" {
  byte_length = 3
}

resource "google_compute_disk" "ledger" {
  name     = "ledger-${random_id.restored.hex}"
  zone     = "europe-west1-b"
  type     = "pd-ssd"
  size     = 500
  snapshot = "ledger-nightly-0412"
  lifecycle {
    create_before_destroy = true
  }
}

resource "random_id" "scratch_suffix" {
  byte_length = 3
}

resource "google_compute_disk" "scratch" {
  name = "scratch-${random_id.scratch_suffix.hex}"
  zone = "europe-west1-b"
  type = "pd-balanced"
  size = 100
}
