resource "random_password" "admin" {
  length = 24
}

resource "random_password" "root" {
  length = 12
}

output "database" {
  value     = random_password.root.result
  sensitive = true
}

