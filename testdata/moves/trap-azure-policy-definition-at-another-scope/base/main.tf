provider "azurerm" {
  features {}
}

resource "azurerm_policy_definition" "classic_vm" {
  name         = "deny-classic-vm"
  display_name = "Deny classic VMs"
  policy_type  = "Custom"
  mode         = "All"
  policy_rule = jsonencode({
    "if" = {
      field  = "type"
      equals = "Microsoft.ClassicCompute/virtualMachines"
    }
    then = {
      effect = "deny"
    }
  })
}

resource "azurerm_policy_definition" "classic_storage" {
  name         = "deny-classic-storage"
  display_name = "Deny classic storage"
  policy_type  = "Custom"
  mode         = "All"
  policy_rule = jsonencode({
    "if" = {
      field  = "type"
      equals = "Microsoft.ClassicStorage/storageAccounts"
    }
    then = {
      effect = "deny"
    }
  })
}

resource "azurerm_policy_definition" "public_ip" {
  name         = "deny-public-ip"
  display_name = "Deny public IP addresses"
  policy_type  = "Custom"
  mode         = "All"
  policy_rule = jsonencode({
    "if" = {
      field  = "type"
      equals = "Microsoft.Network/publicIPAddresses"
    }
    then = {
      effect = "deny"
    }
  })
}
