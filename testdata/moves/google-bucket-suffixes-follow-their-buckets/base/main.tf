provider "google" {
  project = "acme-media"
}

resource "random_id" "raw" {
  byte_length = 3
}

resource "random_id" "thumbs" {
  byte_length = 3
}

resource "random_id" "tmp" {
  byte_length = 3
}

resource "google_storage_bucket" "raw" {
  name     = "media-originals-${random_id.raw.hex}"
  location = "EU"
}

resource "google_storage_bucket" "thumbs" {
  name     = "media-previews-${random_id.thumbs.hex}"
  location = "EU"
}

resource "google_storage_bucket" "tmp" {
  name     = "media-transcode-${random_id.tmp.hex}"
  location = "EU"
}
