variable "name" {
  type = string
}

resource "random_pet" "namespace" {
  prefix = var.name
}

resource "null_resource" "onboard" {
  triggers = { namespace = random_pet.namespace.id }
}

module "login" {
  source = "../login"
}

output "password" {
  value     = module.login.password
  sensitive = true
}
