variable "text" {
  type = string
}

resource "local_file" "config" {
  filename = "out/config.conf"
  content  = var.text

  lifecycle {
    ignore_changes = [content]
  }
}
