variable "dataset" {}

resource "local_file" "settings" {
  filename = "out/loader.conf"
  content  = "batch=500"
}

resource "null_resource" "schema" {
  triggers = {
    schema = "4"
  }
  provisioner "local-exec" {
    command = "echo create schema"
  }
}

resource "null_resource" "import" {
  provisioner "local-exec" {
    command = "echo import $DATASET"
    environment = {
      DATASET = var.dataset
    }
  }
}
