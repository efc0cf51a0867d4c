variable "purpose" {}

resource "random_id" "suffix" {
  byte_length = 3
}

resource "google_storage_bucket" "this" {
  name     = join("-", ["media", var.purpose, random_id.suffix.hex])
  location = "EU"
  labels = {
    purpose = var.purpose
  }
}
