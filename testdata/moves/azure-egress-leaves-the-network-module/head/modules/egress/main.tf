variable "group" {}

variable "addresses" {}

variable "subnets" {}

resource "azurerm_nat_gateway" "this" {
  name                    = "ng-prod"
  resource_group_name     = var.group
  location                = "westeurope"
  idle_timeout_in_minutes = 10
}

resource "azurerm_public_ip" "this" {
  for_each            = toset(var.addresses)
  name                = each.key
  resource_group_name = var.group
  location            = "westeurope"
  allocation_method   = "Static"
}

resource "azurerm_nat_gateway_public_ip_association" "this" {
  for_each             = azurerm_public_ip.this
  nat_gateway_id       = azurerm_nat_gateway.this.id
  public_ip_address_id = each.value.id
}

resource "azurerm_subnet_nat_gateway_association" "this" {
  for_each       = var.subnets
  subnet_id      = each.value
  nat_gateway_id = azurerm_nat_gateway.this.id
}
