resource "random_password" "admin" {
  length = 32

  lifecycle {
    ignore_changes = [length]
  }
}

output "admin" {
  value     = random_password.admin.result
  sensitive = true
}

