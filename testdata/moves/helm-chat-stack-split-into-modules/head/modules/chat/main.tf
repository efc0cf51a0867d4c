variable "namespace" {}

variable "image_tag" {}

variable "storage_secret" {}

resource "random_password" "database" {
  length  = 32
  special = false
}

resource "random_password" "link_salt" {
  length  = 32
  special = false
}

resource "helm_release" "this" {
  name      = "chat"
  namespace = var.namespace
  chart     = "./charts/mattermost"
  set = [{
    name  = "image.tag"
    value = var.image_tag
  }]
  set_sensitive = [{
    name  = "files.secretKey"
    value = var.storage_secret
    }, {
    name  = "files.publicLinkSalt"
    value = random_password.link_salt.result
    }, {
    name  = "database.password"
    value = random_password.database.result
  }]
}
