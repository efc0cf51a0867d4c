provider "vault" {}

module "platform" {
  source       = "./modules/platform"
  cluster_host = "https://k8s.prod.example.com:6443"
  apps = {
    invoicer = "billing"
    notifier = "comms"
  }
}
