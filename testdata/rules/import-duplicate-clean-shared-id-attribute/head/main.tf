resource "terraform_data" "release" {
  input = "2026.1"
}

resource "time_offset" "week" {
  base_rfc3339 = "2026-01-01T00:00:00Z"
  offset_days  = 7
  triggers     = {}
}

import {
  to = time_offset.week
  id = "2026-01-01T00:00:00Z,0,0,7,0,0,0"
}

resource "time_offset" "month" {
  base_rfc3339 = "2026-01-01T00:00:00Z"
  offset_days  = 30
  triggers     = {}
}

import {
  to = time_offset.month
  id = "2026-01-01T00:00:00Z,0,0,30,0,0,0"
}
