resource "random_id" "rpc" {
  byte_length = 32
}

resource "random_id" "admin" {
  byte_length = 32
}

resource "random_id" "metrics" {
  byte_length = 32
}

resource "local_sensitive_file" "garage" {
  filename = "out/garage.toml"
  content  = "rpc_secret = \"${random_id.rpc.hex}\"\n[admin]\nadmin_token = \"${random_id.admin.b64_std}\"\nmetrics_token = \"${random_id.metrics.b64_std}\"\n"
}

resource "random_id" "loki_key_id" {
  byte_length = 12
}

resource "random_id" "loki_secret" {
  byte_length = 32
}

resource "random_id" "velero_key_id" {
  byte_length = 12
}

resource "random_id" "velero_secret" {
  byte_length = 32
}

resource "local_sensitive_file" "loki" {
  filename = "out/loki.credentials"
  content  = "[default]\naws_access_key_id = GK${random_id.loki_key_id.hex}\naws_secret_access_key = ${random_id.loki_secret.hex}\n"
}

resource "local_sensitive_file" "velero" {
  filename = "out/velero.credentials"
  content  = "[default]\naws_access_key_id = GK${random_id.velero_key_id.hex}\naws_secret_access_key = ${random_id.velero_secret.hex}\n"
}
