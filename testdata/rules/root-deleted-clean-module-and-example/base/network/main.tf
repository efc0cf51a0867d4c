variable "name" {
  type = string
}

resource "local_file" "page" {
  filename = "out/${var.name}.html"
  content  = var.name
}
