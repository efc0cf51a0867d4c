resource "google_sql_database" "first" {
  instance = "retail"
  name     = "app"
}

resource "google_kms_crypto_key" "first" {
  key_ring        = "projects/acme-prod/locations/europe/keyRings/retail"
  name            = "data"
  rotation_period = "7776000s"
}

resource "google_bigquery_table" "first" {
  dataset_id = "retail"
  table_id   = "events"
  schema = jsonencode([{
    name = "at"
    type = "TIMESTAMP"
    mode = "REQUIRED"
  }])
}

resource "google_container_node_pool" "first" {
  cluster    = "retail"
  location   = "europe-west1"
  name       = "general"
  node_count = 2
}

resource "google_spanner_database" "first" {
  instance = "retail"
  name     = "ledger"
}

resource "google_storage_bucket_object" "first" {
  bucket  = "acme-retail"
  name    = "robots.txt"
  content = "User-agent: *"
}

resource "google_iam_workload_identity_pool_provider" "first" {
  workload_identity_pool_id          = "retail"
  workload_identity_pool_provider_id = "builds"
  attribute_mapping = {
    "google.subject" = "assertion.sub"
  }
  oidc {
    issuer_uri = "https://ci.example.com"
  }
}

resource "google_dns_record_set" "first" {
  managed_zone = "retail"
  name         = "api.example.com."
  type         = "A"
  ttl          = 300
  rrdatas      = ["192.0.2.10"]
}

resource "google_sql_database" "second" {
  instance = "outlet"
  name     = "app"
}

resource "google_kms_crypto_key" "second" {
  key_ring        = "projects/acme-prod/locations/europe/keyRings/outlet"
  name            = "data"
  rotation_period = "7776000s"
}

resource "google_bigquery_table" "second" {
  dataset_id = "outlet"
  table_id   = "events"
  schema = jsonencode([{
    name = "at"
    type = "TIMESTAMP"
    mode = "REQUIRED"
  }])
}

resource "google_container_node_pool" "second" {
  cluster    = "outlet"
  location   = "europe-west1"
  name       = "general"
  node_count = 2
}

resource "google_spanner_database" "second" {
  instance = "outlet"
  name     = "ledger"
}

resource "google_storage_bucket_object" "second" {
  bucket  = "acme-outlet"
  name    = "robots.txt"
  content = "User-agent: *"
}

resource "google_iam_workload_identity_pool_provider" "second" {
  workload_identity_pool_id          = "outlet"
  workload_identity_pool_provider_id = "builds"
  attribute_mapping = {
    "google.subject" = "assertion.sub"
  }
  oidc {
    issuer_uri = "https://ci.example.com"
  }
}

resource "google_dns_record_set" "second" {
  managed_zone = "outlet"
  name         = "api.example.com."
  type         = "A"
  ttl          = 300
  rrdatas      = ["192.0.2.10"]
}
