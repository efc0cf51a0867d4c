provider "vault" {}

module "platform" {
  source = "./modules/platform"
}

module "cluster_auth" {
  source    = "./modules/cluster-auth"
  path      = "k8s-prod"
  host      = "https://k8s.prod.example.com:6443"
  kv_path   = module.platform.kv_path
  workloads = toset(["billing/invoicer", "comms/notifier"])
}
