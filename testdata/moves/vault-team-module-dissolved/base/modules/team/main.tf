variable "name" {}

variable "backend" {}

resource "vault_mount" "kv" {
  path = "kv-${var.name}"
  type = "kv"
  options = {
    version = "2"
  }
}

resource "vault_policy" "read" {
  name   = "${var.name}-read"
  policy = "path \"${vault_mount.kv.path}/*\" {capabilities = [\"read\"]}"
}

resource "vault_approle_auth_backend_role" "ci" {
  backend        = var.backend
  role_name      = "${var.name}-ci"
  token_policies = [vault_policy.read.name]
  token_ttl      = 3600
}
