provider "google" {
  project = "acme-data-prod"
  region  = "europe-west1"
}

resource "google_service_account" "clickstream" {
  account_id   = "clickstream-loader"
  display_name = "Clickstream loader"
}

module "stream" {
  source     = "./modules/stream"
  name       = "clickstream"
  subscriber = google_service_account.clickstream.member
}

module "warehouse" {
  source  = "./modules/warehouse"
  dataset = "clickstream_raw"
  writer  = google_service_account.clickstream.member
  tables = {
    page_views = ["url", "referrer"]
    searches   = ["query"]
  }
}
