resource "google_monitoring_notification_channel" "dba" {
  display_name = "Databases (mail)"
  type         = "email"
  labels = {
    email_address = "dba@example.com"
  }
}

resource "google_monitoring_notification_channel" "pager" {
  display_name = "On call"
  type         = "email"
  labels = {
    email_address = "pager@example.com"
  }
}

resource "google_monitoring_alert_policy" "cpu" {
  display_name          = "SQL CPU"
  combiner              = "OR"
  notification_channels = [google_monitoring_notification_channel.dba.name]
  conditions {
    display_name = "Above threshold"
    condition_threshold {
      filter          = "metric.type=\"cloudsql.googleapis.com/database/cpu/utilization\""
      comparison      = "COMPARISON_GT"
      duration        = "300s"
      threshold_value = 0.9
    }
  }
}

resource "google_monitoring_alert_policy" "disk" {
  display_name          = "Database disk is nearly full"
  combiner              = "OR"
  notification_channels = [google_monitoring_notification_channel.pager.name]
  conditions {
    display_name = "Above threshold"
    condition_threshold {
      filter          = "metric.type=\"cloudsql.googleapis.com/database/disk/utilization\""
      comparison      = "COMPARISON_GT"
      duration        = "300s"
      threshold_value = 0.9
    }
  }
}

resource "google_monitoring_alert_policy" "backlog" {
  display_name          = "Order backlog"
  combiner              = "OR"
  notification_channels = [google_monitoring_notification_channel.dba.name]
  conditions {
    display_name = "Above threshold"
    condition_threshold {
      filter          = "metric.type=\"pubsub.googleapis.com/subscription/num_undelivered_messages\""
      comparison      = "COMPARISON_GT"
      duration        = "300s"
      threshold_value = 500
    }
  }
}
