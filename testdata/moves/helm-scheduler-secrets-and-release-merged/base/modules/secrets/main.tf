variable "names" {}

resource "random_bytes" "fernet" {
  length = 32
}

resource "random_password" "this" {
  for_each = toset(var.names)
  length   = 32
  special  = false
}

output "fernet" {
  value     = random_bytes.fernet.base64
  sensitive = true
}

output "passwords" {
  value     = { for name, password in random_password.this : name => password.result }
  sensitive = true
}
