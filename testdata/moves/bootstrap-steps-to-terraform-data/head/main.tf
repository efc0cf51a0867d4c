module "bootstrap" {
  source   = "./modules/bootstrap"
  endpoint = "db.shop.internal:5432"
  locales  = ["en", "de", "fr"]
}

output "api_token" {
  value     = module.bootstrap.token
  sensitive = true
}
