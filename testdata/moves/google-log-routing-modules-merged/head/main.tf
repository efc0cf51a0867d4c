provider "google" {
  project = "acme-runtime"
}

module "logging" {
  source  = "./modules/logging"
  project = "acme-runtime"
  routes = {
    audit = {
      days   = 400
      filter = "logName:\"cloudaudit.googleapis.com\""
    }
  }
  drop = {
    health-checks = "httpRequest.userAgent:GoogleHC"
    debug-lines   = "severity<=DEBUG"
  }
}
