variable "name" {}

resource "google_service_account" "this" {
  account_id = "${var.name}-upload"
}

resource "google_storage_hmac_key" "this" {
  service_account_email = google_service_account.this.email
}

resource "google_storage_transfer_job" "this" {
  description = "Nightly archive"
  transfer_spec {
    gcs_data_source {
      bucket_name = "acme-${var.name}-inbox"
    }
    gcs_data_sink {
      bucket_name = "acme-feed-archive"
      path        = "${var.name}/"
    }
  }
  schedule {
    schedule_start_date {
      year  = 2025
      month = 3
      day   = 4
    }
    start_time_of_day {
      hours   = 1
      minutes = 0
      seconds = 0
      nanos   = 0
    }
  }
}
