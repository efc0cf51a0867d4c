variable "namespace" {}

resource "random_password" "root" {
  length  = 32
  special = false
}

resource "helm_release" "this" {
  name      = "objects"
  namespace = var.namespace
  chart     = "./charts/minio"
  set_sensitive = [{
    name  = "rootPassword"
    value = random_password.root.result
  }]
}

output "root_password" {
  value = random_password.root.result
}
