provider "google" {
  project = "acme-governance"
}

resource "google_tags_tag_key" "backup" {
  parent      = "organizations/731058264913"
  short_name  = "backup-tier"
  description = "Backup tier"
}

resource "google_tags_tag_key" "pii" {
  parent      = "organizations/731058264913"
  short_name  = "personal-data"
  description = "Whose personal data is held"
}

resource "google_tags_tag_value" "backup_none" {
  parent     = google_tags_tag_key.backup.id
  short_name = "none"
}

resource "google_tags_tag_value" "backup_daily" {
  parent     = google_tags_tag_key.backup.id
  short_name = "daily"
}

resource "google_tags_tag_value" "pii_none" {
  parent     = google_tags_tag_key.pii.id
  short_name = "none"
}

resource "google_tags_tag_value" "pii_customer" {
  parent     = google_tags_tag_key.pii.id
  short_name = "customer"
}
