variable "length" {}

resource "random_password" "console" {
  length  = var.length
  special = false
}

resource "random_password" "wiki" {
  length  = var.length
  special = false
}

output "console" {
  value     = random_password.console.result
  sensitive = true
}

output "wiki" {
  value     = random_password.wiki.result
  sensitive = true
}
