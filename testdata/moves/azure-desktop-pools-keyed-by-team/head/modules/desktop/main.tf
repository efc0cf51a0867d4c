variable "team" {}

variable "workspace_id" {}

resource "azurerm_virtual_desktop_host_pool" "this" {
  name                     = "vdpool-${var.team}"
  location                 = "westeurope"
  resource_group_name      = "rg-desktops"
  type                     = "Pooled"
  load_balancer_type       = "DepthFirst"
  maximum_sessions_allowed = 12
  start_vm_on_connect      = true
}

resource "azurerm_virtual_desktop_application_group" "this" {
  name                = "vdag-${var.team}"
  location            = "westeurope"
  resource_group_name = "rg-desktops"
  type                = "Desktop"
  host_pool_id        = azurerm_virtual_desktop_host_pool.this.id
}

resource "azurerm_virtual_desktop_workspace_application_group_association" "this" {
  workspace_id         = var.workspace_id
  application_group_id = azurerm_virtual_desktop_application_group.this.id
}
