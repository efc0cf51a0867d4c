resource "random_uuid" "id" {}

resource "random_bytes" "hmac" {
  length = 32
}

resource "random_id" "checkout_button" {
  byte_length = 8
}

resource "time_static" "checkout_button" {}

resource "local_sensitive_file" "flags" {
  filename = "out/flags.json"
  content = jsonencode({
    installation = random_uuid.id.result
    signing_key  = random_bytes.hmac.hex
    running = {
      experiment = "checkout-button"
      variants   = ["control", "sticky"]
      salt       = random_id.checkout_button.hex
      started    = time_static.checkout_button.rfc3339
    }
  })
}
