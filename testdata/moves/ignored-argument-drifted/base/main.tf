resource "random_password" "pw" {
  length = 16
}

output "admin" {
  value     = random_password.pw.result
  sensitive = true
}

