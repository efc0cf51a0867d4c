provider "google" {
  project = "acme-billing-prod"
  region  = "europe-west1"
}

locals {
  tasks = ["renewals", "digests", "exports"]
}

resource "google_cloud_scheduler_job" "tick" {
  count     = length(local.tasks)
  name      = "start-${local.tasks[count.index]}"
  schedule  = "0 4 * * *"
  time_zone = "Etc/UTC"
  http_target {
    uri         = "https://worker.example.com/start/${local.tasks[count.index]}"
    http_method = "POST"
  }
}

resource "google_cloud_tasks_queue" "work" {
  count    = length(local.tasks)
  name     = local.tasks[count.index]
  location = "europe-west1"
  rate_limits {
    max_dispatches_per_second = 20
  }
}
