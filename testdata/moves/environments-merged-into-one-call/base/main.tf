module "stg" {
  source = "./modules/stack"
  env    = "staging"
}

module "prd" {
  source = "./modules/stack"
  env    = "production"
}

output "admin_passwords" {
  value = {
    staging    = module.stg.password
    production = module.prd.password
  }
  sensitive = true
}
