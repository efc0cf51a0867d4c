resource "random_password" "dashboards_admin" {
  length  = 20
  special = false
}

locals {
  addons = {
    ingress = {
      replicas = 3
    }
    cert-manager = {
      installCRDs = true
    }
    dashboards = {
      adminPassword = random_password.dashboards_admin.result
    }
  }
}

module "addon" {
  source   = "./modules/addon"
  for_each = local.addons
  name     = each.key
  values   = each.value
}
