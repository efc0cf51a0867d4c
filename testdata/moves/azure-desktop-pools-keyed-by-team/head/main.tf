provider "azurerm" {
  features {}
}

resource "azurerm_virtual_desktop_workspace" "staff" {
  name                = "vdws-staff"
  location            = "westeurope"
  resource_group_name = "rg-desktops"
  friendly_name       = "Staff desktops"
}

module "desktop" {
  source       = "./modules/desktop"
  for_each     = toset(["claims", "design"])
  team         = each.key
  workspace_id = azurerm_virtual_desktop_workspace.staff.id
}
