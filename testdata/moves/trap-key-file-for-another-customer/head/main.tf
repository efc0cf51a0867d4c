module "api" {
  source = "./modules/key"
}

resource "local_sensitive_file" "handover" {
  filename = "out/fabrikam.key"
  content  = module.api.key
}

module "metrics" {
  source = "./modules/key"
}

resource "local_sensitive_file" "scraper" {
  filename        = "out/scraper.key"
  content         = module.metrics.key
  file_permission = "0600"
}
