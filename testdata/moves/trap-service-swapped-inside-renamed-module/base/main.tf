module "monitoring" {
  source    = "./modules/suite"
  log_store = "graylog"
}
