variable "network" {
  type    = string
  default = "main"
}

resource "terraform_data" "server" {
  input = var.network
}

output "id" {
  value = terraform_data.server.id
}
