locals {
  periods = ["2026-q3", "2026-q4"]
}

resource "random_bytes" "session" {
  count  = length(local.periods)
  length = 32
}

resource "local_sensitive_file" "keys" {
  filename = "out/keyring.json"
  content = jsonencode({
    previous = {
      kid = local.periods[0]
      key = random_bytes.session[0].base64
    }
    current = {
      kid = local.periods[1]
      key = random_bytes.session[1].base64
    }
  })
}
