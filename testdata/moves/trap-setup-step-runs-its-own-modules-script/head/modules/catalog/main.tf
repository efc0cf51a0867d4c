resource "random_uuid" "this" {}

resource "null_resource" "seed" {
  triggers = {
    catalog = random_uuid.this.result
  }
  provisioner "local-exec" {
    command = "sh ${path.root}/scripts/seed.sh ${self.triggers.catalog}"
  }
}
