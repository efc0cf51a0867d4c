provider "google" {
  project = "acme-web"
  region  = "europe-west1"
}

resource "google_monitoring_notification_channel" "email" {
  display_name = "Web team"
  type         = "email"
  labels = {
    email_address = "web@example.com"
  }
}

module "survey" {
  source  = "./modules/run-service"
  name    = "survey"
  image   = "europe-docker.pkg.dev/acme-web/apps/survey:2.4.0"
  channel = google_monitoring_notification_channel.email.id
}
