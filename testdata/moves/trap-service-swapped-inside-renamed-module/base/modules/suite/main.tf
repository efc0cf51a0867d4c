variable "log_store" {}

module "dashboards" {
  source = "../service"
  name   = "grafana"
}

module "logs" {
  source = "../service"
  name   = var.log_store
}
