resource "random_password" "warehouse" {
  length  = 48
  special = false
}

resource "random_password" "leeds_shop" {
  length  = 48
  special = false
}

resource "local_sensitive_file" "warehouse" {
  filename = "out/peers/warehouse.psk"
  content  = random_password.warehouse.result
}

resource "local_sensitive_file" "leeds_shop" {
  filename = "out/peers/leeds_shop.psk"
  content  = random_password.leeds_shop.result
}

resource "local_sensitive_file" "gateway" {
  filename = "out/swanctl.conf"
  content  = "[peer]\nremote = 198.51.100.7\nsecret = ${random_password.warehouse.result}\n\n[peer]\nremote = 198.51.100.44\nsecret = ${random_password.leeds_shop.result}\n"
}
