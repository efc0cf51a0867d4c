provider "google" {
  project = "acme-build"
  region  = "europe-west4"
  zone    = "europe-west4-a"
}

resource "google_compute_disk" "artifacts" {
  name = "build-artifacts"
  type = "pd-balanced"
  size = 500
}

resource "google_compute_disk" "mirror" {
  name = "git-mirror"
  type = "pd-balanced"
  size = 200
}

resource "google_compute_disk" "cache" {
  name = "build-cache"
  type = "pd-ssd"
  size = 300
}

resource "google_compute_resource_policy" "snapshots" {
  name = "build-nightly"
  snapshot_schedule_policy {
    schedule {
      daily_schedule {
        days_in_cycle = 1
        start_time    = "02:00"
      }
    }
  }
}
