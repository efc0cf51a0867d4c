variable "mount" {}

module "dc1" {
  source     = "../cluster_secrets"
  mount      = var.mount
  datacenter = "frankfurt"
}

module "dc2" {
  source     = "../cluster_secrets"
  mount      = var.mount
  datacenter = "dublin"
}
