provider "azuread" {}

locals {
  environments = toset(["staging", "production"])
}

resource "azuread_group" "deploy_approvers" {
  display_name     = "Deploy approvers"
  security_enabled = true
}

# The shared login could reach both subscriptions and is retired. Each environment gets a fresh one with no inherited roles.
module "deploy" {
  source      = "./modules/deploy-login"
  for_each    = local.environments
  environment = each.key
}

output "client_ids" {
  value = {
    for k, m in module.deploy : k => m.client_id
  }
}
