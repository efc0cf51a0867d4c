variable "revision" {}

resource "terraform_data" "revision" {
  input = var.revision
}

resource "terraform_data" "import" {
  provisioner "local-exec" {
    command = "sh scripts/maps.sh import-addresses"
  }
  lifecycle {
    replace_triggered_by = [terraform_data.revision]
  }
}
