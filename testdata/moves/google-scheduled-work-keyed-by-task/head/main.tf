provider "google" {
  project = "acme-billing-prod"
  region  = "europe-west1"
}

module "task" {
  source = "./modules/task"
  for_each = {
    renewals  = "0 4 * * *"
    digests   = "0 7 * * 1"
    exports   = "0 4 * * *"
    reminders = "0 4 * * *"
  }
  name     = each.key
  schedule = each.value
}
