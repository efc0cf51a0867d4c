provider "azurerm" {
  features {}
}

module "classic_vm" {
  source = "./modules/deny_type"
  name   = "deny-classic-vm"
  title  = "Deny classic virtual machines"
  type   = "Microsoft.ClassicCompute/virtualMachines"
}

module "classic_storage" {
  source = "./modules/deny_type"
  name   = "deny-classic-storage"
  title  = "Deny classic storage"
  type   = "Microsoft.ClassicStorage/storageAccounts"
}

module "public_ip" {
  source           = "./modules/deny_type"
  name             = "deny-public-ip"
  title            = "Deny public IP addresses"
  type             = "Microsoft.Network/publicIPAddresses"
  management_group = "/providers/Microsoft.Management/managementGroups/landing-zones"
}
