variable "name" {}

module "app" {
  source       = "../application"
  display_name = "svc-${var.name}"
}
