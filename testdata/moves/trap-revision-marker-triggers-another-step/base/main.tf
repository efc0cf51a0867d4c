variable "tiles_revision" {
  default = 1
}

resource "terraform_data" "revision" {
  input = var.tiles_revision
}

resource "local_file" "style" {
  filename = "out/style.json"
  content = jsonencode({
    version = 8
    name    = "streets"
  })
}

resource "terraform_data" "render_tiles" {
  provisioner "local-exec" {
    command = "sh scripts/maps.sh render --style ${local_file.style.filename}"
  }
  lifecycle {
    replace_triggered_by = [terraform_data.revision]
  }
}
