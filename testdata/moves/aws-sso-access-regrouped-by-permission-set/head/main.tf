provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  instance_arn = "arn:aws:sso:::instance/ssoins-6804a1c9e2b7d350"
  engineers    = "93a4c8e2-70b1-4d5f-a629-1e8b7c30d4f6"
  accounts = {
    staging    = "730155829406"
    production = "482910375561"
    sandbox    = "591027364815"
  }
}

module "access" {
  source = "./modules/permission_set"
  for_each = {
    PlatformAdmin = {
      description = "Full access"
      policy      = "AdministratorAccess"
      hours       = 1
      accounts    = ["staging", "sandbox"]
    }
    Viewer = {
      description = "Read-only access for engineers"
      policy      = "ReadOnlyAccess"
      hours       = 8
      accounts    = ["staging", "production"]
    }
  }
  name         = each.key
  settings     = each.value
  instance_arn = local.instance_arn
  group_id     = local.engineers
  account_ids  = [for a in each.value.accounts : local.accounts[a]]
}
