provider "google" {
  project = "acme-finops"
}

locals {
  teams = {
    research = {
      number = "402918375610"
      amount = 6000
    }
    mobile = {
      number = "771204958833"
      amount = 1500
    }
  }
}

resource "google_monitoring_notification_channel" "budget" {
  for_each     = local.teams
  display_name = "Budget owner"
  type         = "email"
  labels = {
    email_address = "${each.key}-leads@acme.example"
  }
}

resource "google_billing_budget" "team" {
  for_each        = local.teams
  billing_account = "01A2B3-C4D5E6-F7A8B9"
  display_name    = "${title(each.key)} monthly"
  budget_filter {
    projects = ["projects/${each.value.number}"]
  }
  amount {
    specified_amount {
      currency_code = "EUR"
      units         = each.value.amount
    }
  }
  threshold_rules {
    threshold_percent = 1
  }
  threshold_rules {
    threshold_percent = 0.8
  }
  all_updates_rule {
    monitoring_notification_channels = [google_monitoring_notification_channel.budget[each.key].id]
  }
}
