resource "random_password" "guest" {
  length  = 6
  special = false
  upper   = false
  lower   = false
}

resource "random_password" "bin_store" {
  length  = 6
  special = false
  upper   = false
  lower   = false
}

resource "local_sensitive_file" "guest_safe" {
  filename = "out/guest-safe.json"
  content = jsonencode({
    flat = "3B"
    code = random_password.guest.result
  })
}

resource "local_sensitive_file" "bin_store" {
  filename = "out/bin-store.json"
  content = jsonencode({
    code = random_password.bin_store.result
  })
}
