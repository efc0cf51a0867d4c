resource "local_file" "config" {
  filename = "out/config.conf"
  content  = "listen 9090"
}

data "local_file" "config" {
  filename   = local_file.config.filename
  depends_on = [local_file.config]
}

resource "terraform_data" "reload" {
  triggers_replace = data.local_file.config.content
}
