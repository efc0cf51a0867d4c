variable "compression" {}

resource "random_id" "token" {
  for_each    = toset(["rpc_secret", "admin_token", "metrics_token"])
  byte_length = 32
}

resource "local_sensitive_file" "config" {
  filename = "out/garage.toml"
  content  = join("\n", ["compression_level = ${var.compression}", "rpc_secret = \"${random_id.token["rpc_secret"].hex}\"", "[admin]", "admin_token = \"${random_id.token["admin_token"].b64_std}\"", "metrics_token = \"${random_id.token["metrics_token"].b64_std}\"", ""])
}
