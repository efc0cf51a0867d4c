module "env" {
  source = "./modules/env"
  for_each = {
    preprod  = "acme-staging"
    training = "acme-training"
  }
  project = each.value
}

resource "google_pubsub_topic" "audit" {
  name = "audit"
}
