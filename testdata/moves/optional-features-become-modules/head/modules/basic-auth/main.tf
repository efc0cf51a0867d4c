variable "name" {}

variable "password" {}

resource "random_password" "this" {
  length = 20
}

resource "kubernetes_secret_v1" "this" {
  metadata {
    name      = "${var.name}-auth"
    namespace = "policy"
  }
  data = {
    password = coalesce(var.password, random_password.this.result)
  }
}
