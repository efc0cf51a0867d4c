variable "namespace" {}

resource "random_bytes" "fernet_key" {
  length = 32
}

resource "random_password" "webserver" {
  length  = 32
  special = false
}

resource "random_password" "metadata" {
  length  = 32
  special = false
}

resource "helm_release" "this" {
  name      = "airflow"
  namespace = var.namespace
  chart     = "./charts/airflow"
  timeout   = 900
  set_sensitive = [{
    name  = "data.metadataConnection.pass"
    value = random_password.metadata.result
    }, {
    name  = "fernetKey"
    value = random_bytes.fernet_key.base64
    }, {
    name  = "webserverSecretKey"
    value = random_password.webserver.result
  }]
}
