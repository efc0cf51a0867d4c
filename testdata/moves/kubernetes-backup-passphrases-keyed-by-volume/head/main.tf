provider "kubernetes" {}

locals {
  volumes = toset(["media", "mail", "git"])
}

resource "random_password" "repository" {
  for_each = local.volumes
  length   = 48
  special  = false
}

resource "kubernetes_secret_v1" "repository" {
  for_each = local.volumes
  metadata {
    name      = "restic-${each.key}"
    namespace = "backup"
    labels = {
      "app.kubernetes.io/managed-by" = "terraform"
    }
  }
  data = {
    RESTIC_REPOSITORY  = "s3:objects.acme.example/backup/${each.key}"
    RESTIC_PASSWORD    = random_password.repository[each.key].result
    RESTIC_COMPRESSION = "max"
  }
}
