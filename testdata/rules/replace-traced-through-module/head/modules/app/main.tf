variable "name" {
  type = string
}

locals {
  label = "app-${var.name}"
}

resource "random_pet" "server" {
  prefix = local.label
}

output "id" {
  value = random_pet.server.id
}
