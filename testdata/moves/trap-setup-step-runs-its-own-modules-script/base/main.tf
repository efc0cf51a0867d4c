locals {
  environment = "staging"
}

resource "null_resource" "setup" {
  triggers = {
    environment = local.environment
  }
  provisioner "local-exec" {
    command = "sh ${path.module}/scripts/setup.sh"
  }
}

resource "random_uuid" "catalog" {}

resource "null_resource" "seed" {
  triggers = {
    catalog = random_uuid.catalog.result
  }
  provisioner "local-exec" {
    command = "sh ${path.root}/scripts/seed.sh ${self.triggers.catalog}"
  }
}
