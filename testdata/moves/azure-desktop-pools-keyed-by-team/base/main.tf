provider "azurerm" {
  features {}
}

locals {
  teams = ["claims", "design"]
}

resource "azurerm_virtual_desktop_workspace" "main" {
  name                = "vdws-staff"
  location            = "westeurope"
  resource_group_name = "rg-desktops"
}

resource "azurerm_virtual_desktop_host_pool" "pool" {
  count                    = length(local.teams)
  name                     = "vdpool-${local.teams[count.index]}"
  location                 = "westeurope"
  resource_group_name      = "rg-desktops"
  type                     = "Pooled"
  load_balancer_type       = "DepthFirst"
  maximum_sessions_allowed = 8
}

resource "azurerm_virtual_desktop_application_group" "dag" {
  count               = length(local.teams)
  name                = "vdag-${local.teams[count.index]}"
  location            = "westeurope"
  resource_group_name = "rg-desktops"
  type                = "Desktop"
  host_pool_id        = azurerm_virtual_desktop_host_pool.pool[count.index].id
}

resource "azurerm_virtual_desktop_workspace_application_group_association" "link" {
  count                = length(local.teams)
  workspace_id         = azurerm_virtual_desktop_workspace.main.id
  application_group_id = azurerm_virtual_desktop_application_group.dag[count.index].id
}
