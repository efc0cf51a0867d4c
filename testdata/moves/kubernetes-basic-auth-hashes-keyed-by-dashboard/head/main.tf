provider "kubernetes" {}

locals {
  dashboards = toset(["prometheus", "alertmanager"])
  login      = "ops"
}

resource "random_password" "basic_auth" {
  for_each = local.dashboards
  length   = 24
  special  = false
}

resource "kubernetes_secret_v1" "htpasswd" {
  for_each = random_password.basic_auth
  metadata {
    name      = "${each.key}-basic-auth"
    namespace = "monitoring"
    labels = {
      "app.kubernetes.io/managed-by" = "terraform"
    }
  }
  data = {
    auth = join(":", [local.login, each.value.bcrypt_hash])
  }
}

output "logins" {
  value = {
    for k, p in random_password.basic_auth : k => p.result
  }
  sensitive = true
}
