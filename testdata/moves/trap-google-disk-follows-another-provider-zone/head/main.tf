provider "google" {
  project = "acme-build"
  region  = "europe-west4"
  zone    = "europe-west4-a"
}

provider "google" {
  alias   = "gpu"
  project = "acme-build"
  region  = "europe-west4"
  zone    = "europe-west4-b"
}

module "artifacts" {
  source = "./modules/disk"
  name   = "build-artifacts"
  size   = 750
}

module "mirror" {
  source = "./modules/disk"
  name   = "git-mirror"
  size   = 200
}

module "cache" {
  source = "./modules/disk"
  providers = {
    google = google.gpu
  }
  name = "build-cache"
  type = "pd-ssd"
  size = 300
}

resource "google_compute_resource_policy" "nightly" {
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
