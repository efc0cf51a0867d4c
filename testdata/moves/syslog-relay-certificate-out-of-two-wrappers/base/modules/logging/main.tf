variable "host" {}

module "tls" {
  source = "../tls"
  host   = var.host
}
