variable "environment" {}

resource "null_resource" "setup" {
  triggers = {
    environment = var.environment
  }
  provisioner "local-exec" {
    command = "sh ${path.module}/scripts/setup.sh"
  }
}
