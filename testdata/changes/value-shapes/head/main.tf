variable "vendor" {
  type = string
}

variable "partners" {
  type = map(string)
}

variable "settings" {
  type = string
}

variable "users" {
  type      = map(string)
  sensitive = true
}

variable "greeting" {
  type = string
}

variable "licence" {
  type = string
}

locals {
  team = "checkout"
}

data "local_file" "issued" {
  filename = "${path.module}/issued.txt"
}

resource "terraform_data" "json" {
  input = jsonencode({
    routes = [
      { name = "orders", timeout = 90, methods = ["GET", "DELETE"] },
      { name = "health", timeout = 5, methods = ["GET"] },
    ]
    upstream = { vendor = var.vendor, host = "green.${local.team}.internal" }
  })
}

resource "terraform_data" "yaml" {
  input = templatefile("${path.module}/values.yaml.tftpl", { vendor = var.vendor })
}

resource "terraform_data" "script" {
  input = <<-EOT
    #!/bin/sh
    set -eu
    apt-get update
    apt-get install -y caddy
    mkdir -p /srv/www
    cd /srv/www
    echo started
    register --as ${var.vendor}
    echo done
  EOT
}

resource "terraform_data" "encoded" {
  input = base64encode("#!/bin/sh\nsystemctl restart shop\nexport VENDOR=${var.vendor}\n")
}

resource "terraform_data" "keys" {
  input = merge(var.partners, { Added = "by code" })
}

resource "terraform_data" "sensitive" {
  input = { users = var.users, note = "second draft" }
}

resource "terraform_data" "outside_json" {
  input = var.settings
}

resource "terraform_data" "files" {
  input = { greeting = var.greeting, licence = var.licence, issued = data.local_file.issued.content }
}

resource "terraform_data" "lists" {
  input = {
    zones   = ["north", "west", "east"]
    command = ["serve", "migrate"]
    mixed   = ["fixed", var.vendor]
  }
}

resource "terraform_data" "written_credentials" {
  input = {
    DB_PASSWORD = "copper-thistle"
    url         = "postgres://shop:saddle-pepper@db.internal/shop"
    env         = [{ name = "API_TOKEN", value = "timber-orchid" }, { name = "MODE", value = "loud" }]
  }
}

resource "terraform_data" "to_literal" {
  input = "retired account"
}

resource "terraform_data" "worker" {
  count = 8
  input = { size = "large", canary = count.index == 3 }
}

resource "terraform_data" "replaced" {
  triggers_replace = { release = "autumn", vendor = var.vendor }
}

resource "terraform_data" "created" {
  input = { owner = local.team, vendor = var.vendor }
}

output "vendor" {
  value = var.vendor
}

output "release" {
  value = "autumn edition"
}
