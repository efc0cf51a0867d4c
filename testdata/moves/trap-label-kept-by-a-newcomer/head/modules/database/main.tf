resource "random_password" "admin" {
  length = 24
}

output "password" {
  value     = random_password.admin.result
  sensitive = true
}

