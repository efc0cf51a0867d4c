resource "random_password" "this" {
  length = 24
}

resource "local_file" "notes" {
  filename = "out/rabbitmq.txt"
  content  = "Managed by Terraform"
}

output "password" {
  value     = random_password.this.result
  sensitive = true
}

