variable "name" {}

resource "vault_mount" "kv" {
  path = var.name
  type = "kv-v2"
}

resource "vault_policy" "reader" {
  name = "${var.name}-read"
  policy = jsonencode({
    path = {
      "${var.name}/*" = {
        capabilities = ["read", "list"]
      }
    }
  })
}
