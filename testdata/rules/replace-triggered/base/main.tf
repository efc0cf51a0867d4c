resource "terraform_data" "revision" {
  input = 1
}

resource "local_file" "config" {
  filename = "out/config.conf"
  content  = "listen 8080"

  lifecycle {
    replace_triggered_by = [terraform_data.revision]
  }
}
