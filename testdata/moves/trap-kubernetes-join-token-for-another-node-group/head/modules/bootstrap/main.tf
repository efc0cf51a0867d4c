variable "pool" {}

resource "random_string" "token_id" {
  length  = 6
  special = false
  upper   = false
}

resource "random_password" "token_secret" {
  length  = 16
  special = false
  upper   = false
}

resource "kubernetes_secret_v1" "join" {
  metadata {
    name      = "bootstrap-token-${random_string.token_id.result}"
    namespace = "kube-system"
  }
  type = "bootstrap.kubernetes.io/token"
  data = {
    token-id                       = random_string.token_id.result
    token-secret                   = random_password.token_secret.result
    usage-bootstrap-authentication = "true"
    auth-extra-groups              = "system:bootstrappers:${var.pool}"
  }
}

resource "local_sensitive_file" "join" {
  filename = "out/${var.pool}/join-token"
  content  = "${random_string.token_id.result}.${random_password.token_secret.result}"
}

resource "random_bytes" "encryption" {
  length = 32
}

resource "local_sensitive_file" "encryption" {
  filename = "out/secretbox.key"
  content  = random_bytes.encryption.base64
}
