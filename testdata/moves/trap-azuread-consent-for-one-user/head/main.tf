provider "azuread" {}

locals {
  graph    = "b19d498e-6687-4156-869a-2e8a95a9d659"
  calendar = "0c6f2d41-83aa-4e57-9b10-5d7e3c9a41f2"
  mail     = "e4a7b930-1c52-4f8d-a6e3-72b09d5c8e14"
}

module "consent" {
  source   = "./modules/consent"
  resource = local.graph
  grants = {
    calendar = {
      client = local.calendar
      scopes = ["openid", "Calendars.Read"]
    }
    mail = {
      client = local.mail
      scopes = ["openid", "Mail.Read"]
      user   = "58d1c7e2-9f04-4b36-8a7d-c3e61f20b9a5"
    }
  }
}
