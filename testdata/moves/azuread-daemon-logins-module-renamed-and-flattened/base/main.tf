provider "azuread" {}

module "invoice_sync" {
  source = "./modules/daemon"
  name   = "invoice-sync"
}

module "hr_export" {
  source = "./modules/daemon"
  name   = "hr-export"
}
