resource "random_uuid" "account" {}

resource "time_static" "contract_start" {}

resource "time_offset" "contract_end" {
  base_rfc3339 = time_static.contract_start.rfc3339
  offset_days  = 365
}

resource "local_file" "licence" {
  filename = "out/licence.json"
  content = jsonencode({
    customer = random_uuid.account.result
    plan     = "enterprise"
    from     = time_static.contract_start.rfc3339
    until    = time_offset.contract_end.rfc3339
  })
}
