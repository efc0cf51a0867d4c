resource "vault_policy" "admin" {
  name   = "admin"
  policy = "path \"sys/*\" {capabilities = [\"sudo\"]}"
}

resource "vault_mount" "secret" {
  path = "secret"
  type = "kv"
}

resource "vault_mount" "retail_transit" {
  namespace   = "retail"
  path        = "transit"
  type        = "transit"
  description = "Encryption as a service"
}

resource "vault_transit_secret_backend_key" "retail_pii" {
  namespace = "retail"
  backend   = vault_mount.retail_transit.path
  name      = "pii"
}

resource "vault_policy" "retail_admin" {
  namespace = "retail"
  name      = "admin"
  policy    = "path \"sys/*\" {capabilities = [\"sudo\"]}"
}
