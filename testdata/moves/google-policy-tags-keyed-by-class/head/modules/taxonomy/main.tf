variable "title" {}

variable "classes" {}

resource "google_data_catalog_taxonomy" "this" {
  region                 = "eu"
  display_name           = var.title
  activated_policy_types = ["FINE_GRAINED_ACCESS_CONTROL"]
}

resource "google_data_catalog_policy_tag" "this" {
  for_each     = var.classes
  taxonomy     = google_data_catalog_taxonomy.this.id
  display_name = each.value.title
  description  = each.value.description
}

resource "google_data_catalog_policy_tag_iam_member" "reader" {
  for_each   = var.classes
  policy_tag = google_data_catalog_policy_tag.this[each.key].name
  role       = "roles/datacatalog.categoryFineGrainedReader"
  member     = "group:${each.value.reader}@acme.example"
}
