variable "enable_webhook" {
  default = true
}

variable "enable_metrics" {
  default = true
}

variable "metrics_password" {
  default = null
}

module "admission" {
  source = "./modules/serving-cert"
  count  = var.enable_webhook ? 1 : 0
  name   = "admission"
}

module "metrics" {
  source   = "./modules/basic-auth"
  count    = var.enable_metrics ? 1 : 0
  name     = "metrics"
  password = var.metrics_password
}
