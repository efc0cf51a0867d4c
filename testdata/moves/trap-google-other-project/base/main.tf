module "env" {
  source = "./modules/env"
  for_each = {
    stg  = "acme-staging"
    demo = "acme-demo"
  }
  project = each.value
}

resource "google_pubsub_topic" "demo_audit" {
  project = "acme-demo"
  name    = "audit"
}
