resource "google_storage_bucket" "data" {
  for_each = toset(["raw", "curated"])
  name     = "acme-${each.key}"
  location = "eu"
}

locals {
  readers = ["user:Ana.Silva@example.com", "group:Analysts@example.com"]
  buckets = ["raw", "curated"]
}

resource "google_storage_bucket_iam_member" "read" {
  count  = 4
  bucket = google_storage_bucket.data[local.buckets[floor(count.index / 2)]].name
  role   = "roles/storage.objectViewer"
  member = local.readers[count.index % 2]
}

resource "google_service_account" "sa" {
  count      = 2
  account_id = ["loader", "exporter"][count.index]
}

resource "google_pubsub_topic" "t" {
  name = "loads"
}

resource "google_secret_manager_secret" "s" {
  secret_id = "warehouse-dsn"
  replication {
    auto {}
  }
}

resource "google_pubsub_topic_iam_member" "pub" {
  count  = 2
  topic  = google_pubsub_topic.t.id
  role   = "roles/pubsub.publisher"
  member = google_service_account.sa[count.index].member
}

resource "google_secret_manager_secret_iam_member" "get" {
  count     = 2
  secret_id = google_secret_manager_secret.s.id
  role      = "roles/secretmanager.secretAccessor"
  member    = google_service_account.sa[count.index].member
}

resource "google_service_account_iam_member" "wi" {
  count              = 2
  service_account_id = google_service_account.sa[count.index].name
  role               = "roles/iam.serviceAccountUser"
  member             = "group:deployers@example.com"
}

resource "google_service_account_key" "k" {
  count              = 2
  service_account_id = google_service_account.sa[count.index].name
}
