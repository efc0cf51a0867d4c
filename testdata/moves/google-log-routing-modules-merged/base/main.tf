provider "google" {
  project = "acme-runtime"
}

module "audit" {
  source  = "./modules/audit"
  project = "acme-runtime"
}

module "cost" {
  source     = "./modules/cost"
  exclusions = [["health-checks", "httpRequest.userAgent:GoogleHC"], ["dataflow-workers", "resource.type=dataflow_step"], ["debug-lines", "severity=DEBUG"]]
}
