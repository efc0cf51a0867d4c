module "kafka" {
  source = "./modules/kafka"
}

output "broker_password" {
  value     = module.kafka.password
  sensitive = true
}

