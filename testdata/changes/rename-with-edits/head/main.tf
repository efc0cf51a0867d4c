variable "vendor" {}

resource "local_file" "settings" {
  filename        = "out/app.conf"
  file_permission = "0644"
  content         = <<-EOT
    level = debug
    password = ${var.vendor}
    start = run --with ${var.vendor} --workers 8
  EOT
}

resource "terraform_data" "job" {
  input = {
    command   = "sync --with ${var.vendor} --keep 7"
    CACHE_KEY = "second"
    limits    = jsondecode(file("ignored.json"))
  }
}
