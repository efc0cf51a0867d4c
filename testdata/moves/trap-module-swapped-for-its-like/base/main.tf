module "rabbitmq" {
  source = "./modules/rabbitmq"
}

output "broker_password" {
  value     = module.rabbitmq.password
  sensitive = true
}

