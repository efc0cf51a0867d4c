module "codes" {
  source = "./modules/door_codes"
  digits = 6
}

# The lease of 3B has ended. Guests now stay in 7B.
resource "local_sensitive_file" "guest_safe" {
  filename = "out/guest-safe.json"
  content = jsonencode({
    flat = "7B"
    code = module.codes.guest
  })
}

resource "local_sensitive_file" "bin_store" {
  filename = "out/bin-store.json"
  content = jsonencode({
    code = module.codes.bin_store
  })
}
