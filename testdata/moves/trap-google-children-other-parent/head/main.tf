resource "google_sql_database" "shops" {
  instance = "retail"
  name     = "app"
}

resource "google_kms_crypto_key" "shops" {
  key_ring        = "projects/acme-prod/locations/europe/keyRings/retail"
  name            = "data"
  rotation_period = "7776000s"
}

resource "google_bigquery_table" "shops" {
  dataset_id = "retail"
  table_id   = "events"
  schema = jsonencode([{
    name = "at"
    type = "TIMESTAMP"
    mode = "REQUIRED"
  }])
}

resource "google_container_node_pool" "shops" {
  cluster    = "retail"
  location   = "europe-west1"
  name       = "general"
  node_count = 2
}

resource "google_spanner_database" "shops" {
  instance = "retail"
  name     = "ledger"
}

resource "google_storage_bucket_object" "shops" {
  bucket  = "acme-retail"
  name    = "robots.txt"
  content = "User-agent: *"
}

resource "google_iam_workload_identity_pool_provider" "shops" {
  workload_identity_pool_id          = "retail"
  workload_identity_pool_provider_id = "builds"
  attribute_mapping = {
    "google.subject" = "assertion.sub"
  }
  oidc {
    issuer_uri = "https://ci.example.com"
  }
}

resource "google_dns_record_set" "shops" {
  managed_zone = "retail"
  name         = "api.example.com."
  type         = "A"
  ttl          = 300
  rrdatas      = ["192.0.2.10"]
}

resource "google_sql_database" "trade" {
  instance = "wholesale"
  name     = "app"
}

resource "google_kms_crypto_key" "trade" {
  key_ring        = "projects/acme-prod/locations/europe/keyRings/wholesale"
  name            = "data"
  rotation_period = "7776000s"
}

resource "google_bigquery_table" "trade" {
  dataset_id = "wholesale"
  table_id   = "events"
  schema = jsonencode([{
    name = "at"
    type = "TIMESTAMP"
    mode = "REQUIRED"
  }])
}

resource "google_container_node_pool" "trade" {
  cluster    = "wholesale"
  location   = "europe-west1"
  name       = "general"
  node_count = 2
}

resource "google_spanner_database" "trade" {
  instance = "wholesale"
  name     = "ledger"
}

resource "google_storage_bucket_object" "trade" {
  bucket  = "acme-wholesale"
  name    = "robots.txt"
  content = "User-agent: *"
}

resource "google_iam_workload_identity_pool_provider" "trade" {
  workload_identity_pool_id          = "wholesale"
  workload_identity_pool_provider_id = "builds"
  attribute_mapping = {
    "google.subject" = "assertion.sub"
  }
  oidc {
    issuer_uri = "https://ci.example.com"
  }
}

resource "google_dns_record_set" "trade" {
  managed_zone = "wholesale"
  name         = "api.example.com."
  type         = "A"
  ttl          = 300
  rrdatas      = ["192.0.2.10"]
}
