locals {
  extensions = [2104, 4410]
}

module "credentials" {
  source = "./modules/phone_credentials"
  lines  = length(local.extensions)
}

resource "local_sensitive_file" "phone" {
  filename = "out/reception-phone.json"
  content = jsonencode({
    admin_pin = module.credentials.admin_pin
    line1 = {
      extension = local.extensions[0]
      secret    = module.credentials.secrets[0]
    }
    line2 = {
      extension = local.extensions[1]
      secret    = module.credentials.secrets[1]
    }
  })
}
