variable "text" {
  type    = string
  default = "listen 8080"
}

resource "local_file" "config" {
  filename = "out/config.conf"
  content  = var.text

  lifecycle {
    ignore_changes = [content]
  }
}
