module "database" {
  source = "./modules/database"
}

output "database" {
  value     = module.database.password
  sensitive = true
}

