variable "name" {
  type = string
}

resource "random_password" "api_key" {
  length = 24
}

output "api_key" {
  value     = random_password.api_key.result
  sensitive = true
}

