resource "random_password" "this" {
  length = 24
}

output "password" {
  value     = random_password.this.result
  sensitive = true
}
