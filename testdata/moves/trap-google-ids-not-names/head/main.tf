resource "google_artifact_registry_repository" "payments" {
  repository_id = "checkout"
  location      = "europe"
  format        = "DOCKER"
  description   = "Payments images"
  labels = {
    team = "money"
  }
}

resource "google_project_iam_custom_role" "payments" {
  role_id     = "checkoutOperator"
  title       = "Payments operator"
  permissions = ["run.services.get", "run.jobs.run"]
}

resource "google_iam_workload_identity_pool" "payments" {
  workload_identity_pool_id = "checkout-pool"
  display_name              = "Payments"
}

resource "google_logging_project_bucket_config" "payments" {
  project        = "acme-prod"
  location       = "global"
  bucket_id      = "checkout-logs"
  description    = "Payments logs"
  retention_days = 90
}

resource "google_bigquery_dataset" "payments" {
  dataset_id    = "checkout"
  location      = "EU"
  friendly_name = "Payments"
  labels = {
    team = "money"
  }
}

resource "google_bigquery_routine" "payments" {
  dataset_id      = "shared"
  routine_id      = "checkout_score"
  routine_type    = "SCALAR_FUNCTION"
  language        = "SQL"
  definition_body = "2"
  description     = "Payments score"
}

resource "google_tags_tag_value" "payments" {
  parent      = "tagKeys/281478395625"
  short_name  = "checkout"
  description = "Payments resources"
}

resource "google_firestore_field" "payments" {
  collection = "checkout"
  field      = "expires"
  ttl_config {}
}

resource "google_artifact_registry_repository" "storefront" {
  repository_id = "search"
  location      = "europe"
  format        = "DOCKER"
  description   = "Storefront images"
  labels = {
    team = "web"
  }
}

resource "google_project_iam_custom_role" "storefront" {
  role_id     = "searchOperator"
  title       = "Storefront operator"
  permissions = ["run.services.get", "run.services.list"]
}

resource "google_iam_workload_identity_pool" "storefront" {
  workload_identity_pool_id = "search-pool"
  display_name              = "Storefront"
}

resource "google_logging_project_bucket_config" "storefront" {
  project        = "acme-prod"
  location       = "global"
  bucket_id      = "search-logs"
  description    = "Storefront logs"
  retention_days = 30
}

resource "google_bigquery_dataset" "storefront" {
  dataset_id    = "search"
  location      = "EU"
  friendly_name = "Storefront"
  labels = {
    team = "web"
  }
}

resource "google_bigquery_routine" "storefront" {
  dataset_id      = "shared"
  routine_id      = "search_score"
  routine_type    = "SCALAR_FUNCTION"
  language        = "SQL"
  definition_body = "1"
  description     = "Storefront score"
}

resource "google_tags_tag_value" "storefront" {
  parent      = "tagKeys/281478395625"
  short_name  = "search"
  description = "Storefront resources"
}

resource "google_firestore_field" "storefront" {
  collection = "search"
  field      = "expires"
  ttl_config {}
}
