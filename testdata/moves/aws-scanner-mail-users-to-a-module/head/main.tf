provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

module "smtp_user" {
  source   = "./modules/smtp_user"
  for_each = toset(["reception", "warehouse"])
  device   = each.key
}

output "passwords" {
  value = {
    for device, user in module.smtp_user : device => user.password
  }
  sensitive = true
}
