provider "google" {
  project = "acme-web"
  region  = "europe-west1"
}

resource "google_monitoring_notification_channel" "web_team" {
  display_name = "Web team"
  type         = "email"
  labels = {
    email_address = "web@example.com"
  }
}

module "status_page" {
  source  = "./modules/run-service"
  name    = "status-page"
  image   = "europe-docker.pkg.dev/acme-web/apps/status-page:0.1.0"
  channel = google_monitoring_notification_channel.web_team.id
}
