locals {
  indexes = ["products", "articles", "stores"]
}

resource "terraform_data" "create" {
  count = length(local.indexes)
  triggers_replace = {
    index  = local.indexes[count.index]
    schema = 4
  }
  provisioner "local-exec" {
    command = "sh scripts/index.sh create ${local.indexes[count.index]}"
  }
}

resource "null_resource" "warm" {
  count = length(local.indexes)
  triggers = {
    index = terraform_data.create[count.index].id
  }
  provisioner "local-exec" {
    command = "sh scripts/index.sh warm ${local.indexes[count.index]}"
  }
}
