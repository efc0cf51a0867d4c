provider "kubernetes" {}

resource "random_password" "restic_media" {
  length  = 48
  special = false
}

resource "random_password" "restic_mail" {
  length  = 48
  special = false
}

resource "random_password" "restic_git" {
  length  = 48
  special = false
}

resource "kubernetes_secret_v1" "restic_media" {
  metadata {
    name      = "restic-media"
    namespace = "backup"
  }
  data = {
    RESTIC_REPOSITORY  = "s3:objects.acme.example/backup/media"
    RESTIC_PASSWORD    = random_password.restic_media.result
    RESTIC_COMPRESSION = "auto"
  }
}

resource "kubernetes_secret_v1" "restic_mail" {
  metadata {
    name      = "restic-mail"
    namespace = "backup"
  }
  data = {
    RESTIC_REPOSITORY  = "s3:objects.acme.example/backup/mail"
    RESTIC_PASSWORD    = random_password.restic_mail.result
    RESTIC_COMPRESSION = "auto"
  }
}

resource "kubernetes_secret_v1" "restic_git" {
  metadata {
    name      = "restic-git"
    namespace = "backup"
  }
  data = {
    RESTIC_REPOSITORY  = "s3:objects.acme.example/backup/git"
    RESTIC_PASSWORD    = random_password.restic_git.result
    RESTIC_COMPRESSION = "auto"
  }
}
