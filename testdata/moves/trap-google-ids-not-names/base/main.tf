resource "google_artifact_registry_repository" "main" {
  repository_id = "checkout"
  location      = "europe"
  format        = "DOCKER"
  description   = "Storefront images"
  labels = {
    team = "web"
  }
}

resource "google_project_iam_custom_role" "main" {
  role_id     = "checkoutOperator"
  title       = "Storefront operator"
  permissions = ["run.services.get", "run.services.list"]
}

resource "google_iam_workload_identity_pool" "main" {
  workload_identity_pool_id = "checkout-pool"
  display_name              = "Storefront"
}

resource "google_logging_project_bucket_config" "main" {
  project        = "acme-prod"
  location       = "global"
  bucket_id      = "checkout-logs"
  description    = "Storefront logs"
  retention_days = 30
}

resource "google_bigquery_dataset" "main" {
  dataset_id    = "checkout"
  location      = "EU"
  friendly_name = "Storefront"
  labels = {
    team = "web"
  }
}

resource "google_bigquery_routine" "main" {
  dataset_id      = "shared"
  routine_id      = "checkout_score"
  routine_type    = "SCALAR_FUNCTION"
  language        = "SQL"
  definition_body = "1"
  description     = "Storefront score"
}

resource "google_tags_tag_value" "main" {
  parent      = "tagKeys/281478395625"
  short_name  = "checkout"
  description = "Storefront resources"
}

resource "google_firestore_field" "main" {
  collection = "checkout"
  field      = "expires"
  ttl_config {}
}
