variable "logins" {}

resource "random_password" "this" {
  for_each = toset(var.logins)
  length   = 28
  special  = false
}

resource "random_bytes" "secret_key" {
  length = 32
}

output "passwords" {
  value = {
    for name, password in random_password.this : name => password.result
  }
}

output "secret_key" {
  value = random_bytes.secret_key.hex
}
