resource "random_password" "psk" {
  for_each = toset(["warehouse", "parcelco"])
  length   = 48
  special  = false
}

resource "local_sensitive_file" "peer" {
  for_each = toset(["warehouse", "parcelco"])
  filename = "out/peers/${each.key}.psk"
  content  = random_password.psk[each.key].result
}

resource "local_sensitive_file" "gateway" {
  filename = "out/swanctl.conf"
  content  = "[peer]\nremote = 198.51.100.7\nsecret = ${random_password.psk["warehouse"].result}\n\n[peer]\nremote = 203.0.113.90\nsecret = ${random_password.psk["parcelco"].result}\n"
}
