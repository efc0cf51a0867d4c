locals {
  tenants = ["retail", "wholesale"]
}

resource "terraform_data" "migrate" {
  count = length(local.tenants)
  provisioner "local-exec" {
    command = "sh scripts/db.sh migrate"
    environment = {
      DATABASE = "shop_${local.tenants[count.index]}"
    }
  }
}

resource "null_resource" "seed" {
  count      = length(local.tenants)
  depends_on = [terraform_data.migrate]
  provisioner "local-exec" {
    command = "sh scripts/db.sh seed"
    environment = {
      DATABASE = "shop_${local.tenants[count.index]}"
    }
  }
}

resource "random_uuid" "installation" {
  count = length(local.tenants)
}

resource "local_file" "licence" {
  count    = length(local.tenants)
  filename = "out/${local.tenants[count.index]}/licence.ini"
  content  = "installation = ${random_uuid.installation[count.index].result}\n"
}
