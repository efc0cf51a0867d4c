variable "vendor" {}

resource "local_file" "config" {
  filename        = "out/app.conf"
  file_permission = "0600"
  content         = <<-EOT
    level = info
    password = ${var.vendor}
    start = run --with ${var.vendor} --workers 2
  EOT
}

resource "terraform_data" "job" {
  input = {
    command   = "sync --with ${var.vendor} --keep 30"
    CACHE_KEY = "first"
    limits    = jsondecode(file("ignored.json"))
    mode      = var.vendor
  }
}
