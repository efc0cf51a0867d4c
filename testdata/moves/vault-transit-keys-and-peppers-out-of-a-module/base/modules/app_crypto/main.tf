variable "app" {}

resource "vault_transit_secret_backend_key" "this" {
  backend = "transit"
  name    = var.app
}

resource "random_id" "this" {
  byte_length = 32
}

resource "vault_kv_secret_v2" "this" {
  mount = "apps"
  name  = "${var.app}/hashing"
  data_json = jsonencode({
    pepper = random_id.this.hex
    cost   = 11
  })
}
