provider "helm" {}

resource "random_password" "mm_db" {
  length  = 32
  special = false
}

resource "random_password" "mm_salt" {
  length  = 32
  special = false
}

resource "random_password" "minio" {
  length  = 32
  special = false
}

resource "helm_release" "minio" {
  name      = "objects"
  namespace = "chat"
  chart     = "./charts/minio"
  set_sensitive = [{
    name  = "rootPassword"
    value = random_password.minio.result
  }]
}

resource "helm_release" "mattermost" {
  name      = "chat"
  namespace = "chat"
  chart     = "./charts/mattermost"
  set = [{
    name  = "image.tag"
    value = "9.11.2"
  }]
  set_sensitive = [{
    name  = "database.password"
    value = random_password.mm_db.result
    }, {
    name  = "files.publicLinkSalt"
    value = random_password.mm_salt.result
    }, {
    name  = "files.secretKey"
    value = random_password.minio.result
  }]
}
