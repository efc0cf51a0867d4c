provider "google" {
  project = "acme-reporting"
}

provider "github" {
  owner = "acme"
}

provider "kubernetes" {}

module "reporting" {
  source  = "./modules/reporting"
  account = "reporting-reader"
}

resource "kubernetes_secret_v1" "dashboard" {
  metadata {
    name      = "superset-gcp"
    namespace = "dashboards"
  }
  binary_data = {
    "key.json" = module.reporting.key
  }
}
