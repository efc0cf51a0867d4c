locals {
  cluster = "shop-prod"
}

resource "null_resource" "backfill_orders" {
  triggers = {
    cluster = local.cluster
  }
  provisioner "local-exec" {
    command = "echo run $JOB"
    environment = {
      JOB = "backfill-orders"
    }
  }
}

module "reindex" {
  source  = "./modules/job"
  cluster = local.cluster
  task    = "reindex-catalog"
}

resource "terraform_data" "announce_freeze" {
  provisioner "local-exec" {
    command = "echo freeze begins"
  }
}

resource "null_resource" "reload" {
  triggers = {
    config = sha1("workers = 8")
  }
  provisioner "local-exec" {
    command = "echo reload proxy"
  }
}
