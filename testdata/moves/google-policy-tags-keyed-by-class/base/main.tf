provider "google" {
  project = "acme-warehouse"
}

resource "google_data_catalog_taxonomy" "pii" {
  region                 = "eu"
  display_name           = "Personal data"
  activated_policy_types = ["FINE_GRAINED_ACCESS_CONTROL"]
}

resource "google_data_catalog_policy_tag" "email" {
  taxonomy     = google_data_catalog_taxonomy.pii.id
  display_name = "Contact"
  description  = "Email addresses"
}

resource "google_data_catalog_policy_tag" "dob" {
  taxonomy     = google_data_catalog_taxonomy.pii.id
  display_name = "Birth date"
  description  = "Dates of birth"
}

resource "google_data_catalog_policy_tag" "iban" {
  taxonomy     = google_data_catalog_taxonomy.pii.id
  display_name = "Bank account"
  description  = "IBANs"
}

resource "google_data_catalog_policy_tag_iam_member" "email_support" {
  policy_tag = google_data_catalog_policy_tag.email.name
  role       = "roles/datacatalog.categoryFineGrainedReader"
  member     = "group:support@acme.example"
}

resource "google_data_catalog_policy_tag_iam_member" "dob_risk" {
  policy_tag = google_data_catalog_policy_tag.dob.name
  role       = "roles/datacatalog.categoryFineGrainedReader"
  member     = "group:risk@acme.example"
}

resource "google_data_catalog_policy_tag_iam_member" "iban_finance" {
  policy_tag = google_data_catalog_policy_tag.iban.name
  role       = "roles/datacatalog.categoryFineGrainedReader"
  member     = "group:finance@acme.example"
}
