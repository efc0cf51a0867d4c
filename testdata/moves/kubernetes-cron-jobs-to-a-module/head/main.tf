provider "kubernetes" {}

module "job" {
  source = "./modules/cron-job"
  for_each = {
    build-sitemap = {
      image    = "sitemap:2.5"
      schedule = "0 3 * * *"
    }
    send-reminders = {
      image    = "dunning:1.9"
      schedule = "0 8 * * 1-5"
    }
  }
  name     = each.key
  image    = each.value.image
  schedule = each.value.schedule
}
