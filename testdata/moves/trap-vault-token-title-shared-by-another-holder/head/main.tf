provider "vault" {}

provider "kubernetes" {}

locals {
  policy = "path \"sys/metrics\" {\n  capabilities = [\"read\"]\n}\n"
}

module "monitoring" {
  source    = "./modules/monitoring"
  policy    = local.policy
  namespace = "prometheus"
}
