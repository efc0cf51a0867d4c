variable "table" {
  type = string
}

resource "null_resource" "this" {
  provisioner "local-exec" {
    command = "echo seeding ${var.table}"
  }
}

