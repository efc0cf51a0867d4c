variable "name" {}

variable "schema" {}

resource "terraform_data" "mapping" {
  triggers_replace = {
    index  = var.name
    schema = var.schema
  }
  provisioner "local-exec" {
    command = "sh scripts/index.sh create ${var.name}"
  }
}

resource "null_resource" "warm_up" {
  triggers = {
    index = terraform_data.mapping.id
  }
  provisioner "local-exec" {
    command = "sh scripts/index.sh warm ${var.name}"
  }
}
