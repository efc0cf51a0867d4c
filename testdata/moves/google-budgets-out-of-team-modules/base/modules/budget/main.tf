variable "team" {}

variable "number" {}

variable "amount" {}

resource "google_monitoring_notification_channel" "owner" {
  display_name = "Budget owner"
  type         = "email"
  labels = {
    email_address = "${var.team}-leads@acme.example"
  }
}

resource "google_billing_budget" "this" {
  billing_account = "01A2B3-C4D5E6-F7A8B9"
  display_name    = "${title(var.team)} monthly"
  budget_filter {
    projects = ["projects/${var.number}"]
  }
  amount {
    specified_amount {
      currency_code = "EUR"
      units         = var.amount
    }
  }
  threshold_rules {
    threshold_percent = 1
  }
  all_updates_rule {
    monitoring_notification_channels = [google_monitoring_notification_channel.owner.id]
  }
}
