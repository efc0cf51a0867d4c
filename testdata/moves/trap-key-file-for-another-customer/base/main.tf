resource "random_password" "api" {
  length  = 40
  special = false
}

resource "local_sensitive_file" "handover" {
  filename = "out/contoso.key"
  content  = random_password.api.result
}

resource "random_password" "metrics" {
  length  = 40
  special = false
}

resource "local_sensitive_file" "scraper" {
  filename        = "out/scraper.key"
  content         = random_password.metrics.result
  file_permission = "0640"
}
