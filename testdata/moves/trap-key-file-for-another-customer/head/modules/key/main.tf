resource "random_password" "this" {
  length  = 40
  special = false
}

output "key" {
  value     = random_password.this.result
  sensitive = true
}
