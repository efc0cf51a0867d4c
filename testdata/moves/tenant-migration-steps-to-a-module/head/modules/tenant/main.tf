variable "name" {}

locals {
  database = "shop_${var.name}"
}

resource "terraform_data" "schema" {
  provisioner "local-exec" {
    command = "sh scripts/db.sh migrate"
    environment = {
      DATABASE = local.database
    }
  }
}

resource "null_resource" "reference_data" {
  depends_on = [terraform_data.schema]
  provisioner "local-exec" {
    command = "sh scripts/db.sh seed"
    environment = {
      DATABASE = local.database
    }
  }
}

resource "random_uuid" "this" {}

resource "local_file" "licence" {
  filename = "out/${var.name}/licence.ini"
  content  = "installation = ${random_uuid.this.result}\n"
}
