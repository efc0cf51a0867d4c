module "observability" {
  source    = "./modules/suite"
  log_store = "loki"
}
