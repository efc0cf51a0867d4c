variable "name" {}

variable "about" {}

variable "values" {}

resource "google_tags_tag_key" "this" {
  parent      = "organizations/731058264913"
  short_name  = var.name
  description = var.about
}

resource "google_tags_tag_value" "this" {
  for_each   = toset(var.values)
  parent     = google_tags_tag_key.this.id
  short_name = each.key
}
