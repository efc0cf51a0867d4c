locals {
  cluster = "shop-prod"
}

resource "null_resource" "purge_sessions" {
  triggers = {
    cluster = local.cluster
  }
  provisioner "local-exec" {
    command = "echo run $JOB"
    environment = {
      JOB = "purge-sessions"
    }
  }
}

module "vacuum" {
  source  = "./modules/job"
  cluster = local.cluster
  task    = "vacuum-events"
}

resource "terraform_data" "announce_thaw" {
  provisioner "local-exec" {
    command = "echo freeze ends"
  }
}

resource "null_resource" "reload_proxy" {
  triggers = {
    config = sha1("workers = 8")
  }
  provisioner "local-exec" {
    command = "echo reload proxy"
  }
}
