provider "google" {
  project = "acme-feeds"
}

locals {
  feeds = toset(["prices", "stock"])
}

resource "google_service_account" "uploader" {
  for_each     = local.feeds
  account_id   = "${each.key}-upload"
  display_name = "Uploads the ${each.key} feed"
}

resource "google_storage_hmac_key" "uploader" {
  for_each              = google_service_account.uploader
  service_account_email = each.value.email
}

resource "google_storage_transfer_job" "archive" {
  for_each    = local.feeds
  description = "Nightly archive"
  transfer_spec {
    gcs_data_source {
      bucket_name = "acme-${each.key}-inbox"
    }
    gcs_data_sink {
      bucket_name = "acme-feed-archive"
      path        = "${each.key}/"
    }
  }
  schedule {
    schedule_start_date {
      year  = 2025
      month = 3
      day   = 4
    }
    start_time_of_day {
      hours   = 2
      minutes = 0
      seconds = 0
      nanos   = 0
    }
  }
}
