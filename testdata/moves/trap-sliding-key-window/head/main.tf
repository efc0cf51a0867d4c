locals {
  periods = ["2026-q4", "2027-q1"]
}

resource "random_bytes" "ring" {
  for_each = toset(local.periods)
  length   = 32
}

resource "local_sensitive_file" "keyring" {
  filename = "out/keyring.json"
  content = jsonencode({
    previous = {
      kid = local.periods[0]
      key = random_bytes.ring[local.periods[0]].base64
    }
    current = {
      kid = local.periods[1]
      key = random_bytes.ring[local.periods[1]].base64
    }
  })
}
