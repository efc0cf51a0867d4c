resource "google_monitoring_notification_channel" "c1" {
  display_name = "Database team"
  type         = "email"
  labels = {
    email_address = "dba@example.com"
  }
}

resource "google_monitoring_notification_channel" "c2" {
  display_name = "On call"
  type         = "email"
  labels = {
    email_address = "pager@example.com"
  }
}

resource "google_monitoring_alert_policy" "a1" {
  display_name          = "SQL CPU"
  combiner              = "OR"
  notification_channels = [google_monitoring_notification_channel.c1.name]
  conditions {
    display_name = "Above threshold"
    condition_threshold {
      filter          = "metric.type=\"cloudsql.googleapis.com/database/cpu/utilization\""
      comparison      = "COMPARISON_GT"
      duration        = "300s"
      threshold_value = 0.8
    }
  }
}

resource "google_monitoring_alert_policy" "a2" {
  display_name          = "SQL disk"
  combiner              = "OR"
  notification_channels = [google_monitoring_notification_channel.c2.name]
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

resource "google_monitoring_alert_policy" "a3" {
  display_name          = "SQL memory"
  combiner              = "OR"
  notification_channels = [google_monitoring_notification_channel.c1.name]
  conditions {
    display_name = "Above threshold"
    condition_threshold {
      filter          = "metric.type=\"cloudsql.googleapis.com/database/memory/utilization\""
      comparison      = "COMPARISON_GT"
      duration        = "300s"
      threshold_value = 0.95
    }
  }
}
