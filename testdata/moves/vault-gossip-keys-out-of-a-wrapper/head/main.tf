provider "vault" {}

module "consul" {
  source     = "./modules/cluster_secrets"
  for_each   = toset(["frankfurt", "dublin"])
  mount      = "platform"
  datacenter = each.key
}
