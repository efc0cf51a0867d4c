module "cedar" {
  source = "./modules/tenant"
  name   = "cedar"
}

output "customer_key" {
  value     = module.cedar.api_key
  sensitive = true
}

module "monitoring" {
  source = "./modules/tenant"
  name   = "monitoring"
}

output "monitoring_key" {
  value     = module.monitoring.api_key
  sensitive = true
}

resource "random_password" "on_call" {
  length   = 20
  for_each = toset(["bram"])
}

output "on_call" {
  value     = random_password.on_call["bram"].result
  sensitive = true
}

