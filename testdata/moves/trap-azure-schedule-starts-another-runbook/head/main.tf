provider "azurerm" {
  features {}
}

module "jobs" {
  source = "./modules/automation"
  jobs = {
    nightly = "Remove-OldSnapshots"
    weekly  = "Export-Costs"
  }
}
