module "wiki" {
  source    = "./modules/app"
  name      = "outline"
  namespace = "wiki"
  settings = {
    URL       = "https://wiki.acme.example"
    LOG_LEVEL = "info"
  }
  secrets = ["SECRET_KEY", "UTILS_SECRET", "BOOTSTRAP_PASSWORD", "METRICS_TOKEN"]
}
