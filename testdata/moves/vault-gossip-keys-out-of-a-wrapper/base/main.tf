provider "vault" {}

module "clusters" {
  source = "./modules/clusters"
  mount  = "platform"
}
