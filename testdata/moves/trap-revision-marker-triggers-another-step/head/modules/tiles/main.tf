variable "generation" {}

resource "terraform_data" "generation" {
  input = var.generation
}

resource "local_file" "style" {
  filename = "out/style.json"
  content = jsonencode({
    version = 8
    name    = "streets"
  })
}

resource "terraform_data" "render" {
  provisioner "local-exec" {
    command = "sh scripts/maps.sh render --style ${local_file.style.filename}"
  }
  lifecycle {
    replace_triggered_by = [terraform_data.generation]
  }
}
