resource "random_uuid" "customer" {}

resource "time_static" "trial_start" {}

resource "time_offset" "trial_end" {
  base_rfc3339 = time_static.trial_start.rfc3339
  offset_days  = 30
}

resource "local_file" "licence" {
  filename = "out/licence.json"
  content = jsonencode({
    customer = random_uuid.customer.result
    plan     = "trial"
    from     = time_static.trial_start.rfc3339
    until    = time_offset.trial_end.rfc3339
  })
}
