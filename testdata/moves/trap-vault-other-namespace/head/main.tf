resource "vault_policy" "operators" {
  name   = "admin"
  policy = "path \"sys/*\" {capabilities = [\"sudo\"]}"
}

resource "vault_mount" "shared" {
  path = "secret"
  type = "kv"
}

resource "vault_mount" "wholesale_transit" {
  namespace   = "wholesale"
  path        = "transit"
  type        = "transit"
  description = "Encryption as a service"
}

resource "vault_transit_secret_backend_key" "wholesale_pii" {
  namespace = "wholesale"
  backend   = vault_mount.wholesale_transit.path
  name      = "pii"
}

resource "vault_policy" "wholesale_admin" {
  namespace = "wholesale"
  name      = "admin"
  policy    = "path \"sys/*\" {capabilities = [\"sudo\"]}"
}
