variable "name" {}

variable "schedule" {}

variable "region" {
  default = "europe-west1"
}

resource "google_cloud_scheduler_job" "trigger" {
  name        = "start-${var.name}"
  region      = var.region
  description = "Fills the ${var.name} queue"
  schedule    = var.schedule
  time_zone   = "Etc/UTC"
  http_target {
    uri         = "https://worker.example.com/start/${var.name}"
    http_method = "POST"
  }
}

resource "google_cloud_tasks_queue" "this" {
  name     = var.name
  location = var.region
  rate_limits {
    max_dispatches_per_second = 20
  }
  retry_config {
    max_attempts = 8
  }
}
