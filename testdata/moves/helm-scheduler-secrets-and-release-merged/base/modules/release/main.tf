variable "fernet" {}

variable "passwords" {}

resource "helm_release" "this" {
  name      = "airflow"
  namespace = "pipelines"
  chart     = "./charts/airflow"
  set_sensitive = [{
    name  = "fernetKey"
    value = var.fernet
    }, {
    name  = "webserverSecretKey"
    value = var.passwords["web"]
    }, {
    name  = "data.metadataConnection.pass"
    value = var.passwords["db"]
  }]
}
