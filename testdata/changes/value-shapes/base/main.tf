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
      { name = "orders", timeout = 30, methods = ["GET"] },
      { name = "health", timeout = 5, methods = ["GET"] },
    ]
    upstream = { vendor = var.vendor, host = "blue.${local.team}.internal" }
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
    apt-get install -y nginx
    mkdir -p /srv/www
    cd /srv/www
    echo started
    register --as ${var.vendor}
    echo done
  EOT
}

resource "terraform_data" "encoded" {
  input = base64encode("#!/bin/sh\nsystemctl start shop\nexport VENDOR=${var.vendor}\n")
}

resource "terraform_data" "keys" {
  input = merge(var.partners, { Retired = "by hand" })
}

resource "terraform_data" "sensitive" {
  input = { users = var.users, note = "first draft" }
}

resource "terraform_data" "outside_json" {
  input = var.settings
}

resource "terraform_data" "files" {
  input = { greeting = var.greeting, licence = var.licence, issued = data.local_file.issued.content }
}

resource "terraform_data" "lists" {
  input = {
    zones   = ["north", "south"]
    command = ["migrate", "serve"]
    mixed   = ["fixed", var.vendor]
  }
}

resource "terraform_data" "written_credentials" {
  input = {
    DB_PASSWORD = "lantern-meadow"
    url         = "postgres://shop:anchor-violet@db.internal/shop"
    env         = [{ name = "API_TOKEN", value = "marble-falcon" }, { name = "MODE", value = "quiet" }]
  }
}

resource "terraform_data" "to_literal" {
  input = var.vendor
}

resource "terraform_data" "worker" {
  count = 8
  input = { size = "small", canary = false }
}

resource "terraform_data" "replaced" {
  triggers_replace = { release = "spring", vendor = var.vendor }
}

output "vendor" {
  value = var.vendor
}

output "release" {
  value = "spring edition"
}
