module "birch" {
  source = "./modules/tenant"
  name   = "birch"
}

output "customer_key" {
  value     = module.birch.api_key
  sensitive = true
}

module "internal" {
  source = "./modules/tenant"
  name   = "monitoring"
}

output "monitoring_key" {
  value     = module.internal.api_key
  sensitive = true
}

resource "random_password" "on_call" {
  length   = 20
  for_each = toset(["alice"])
}

output "on_call" {
  value     = random_password.on_call["alice"].result
  sensitive = true
}

