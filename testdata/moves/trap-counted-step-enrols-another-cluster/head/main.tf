variable "clusters" {}

module "fleet" {
  source   = "./modules/fleet"
  clusters = var.clusters
}
