resource "google_storage_bucket" "data" {
  for_each = toset(["raw", "curated"])
  name     = "acme-${each.key}"
  location = "eu"
}

locals {
  readers = {
    ana      = "user:Ana.Silva@example.com"
    analysts = "group:Analysts@example.com"
  }
}

resource "google_storage_bucket_iam_member" "viewer" {
  for_each = {
    for p in setproduct(["raw", "curated"], keys(local.readers)) : join("/", p) => p
  }
  bucket = google_storage_bucket.data[each.value[0]].name
  role   = "roles/storage.objectViewer"
  member = local.readers[each.value[1]]
}

resource "google_service_account" "job" {
  for_each     = toset(["loader", "exporter"])
  account_id   = each.key
  display_name = "Job ${each.key}"
}

resource "google_pubsub_topic" "loads" {
  name = "loads"
}

resource "google_secret_manager_secret" "dsn" {
  secret_id = "warehouse-dsn"
  replication {
    auto {}
  }
}

resource "google_pubsub_topic_iam_member" "publisher" {
  for_each = google_service_account.job
  topic    = google_pubsub_topic.loads.name
  role     = "roles/pubsub.publisher"
  member   = "serviceAccount:${each.value.email}"
}

resource "google_secret_manager_secret_iam_member" "accessor" {
  for_each  = google_service_account.job
  secret_id = google_secret_manager_secret.dsn.secret_id
  role      = "roles/secretmanager.secretAccessor"
  member    = each.value.member
}

resource "google_service_account_iam_member" "deployers" {
  for_each           = google_service_account.job
  service_account_id = each.value.name
  role               = "roles/iam.serviceAccountUser"
  member             = "group:deployers@example.com"
}

resource "google_service_account_key" "job" {
  for_each           = google_service_account.job
  service_account_id = each.value.name
}
