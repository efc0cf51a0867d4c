variable "group" {}

variable "subnet" {}

resource "azurerm_nat_gateway" "main" {
  name                = "ng-prod"
  resource_group_name = var.group
  location            = "westeurope"
}

resource "azurerm_public_ip" "nat" {
  count               = 2
  name                = format("pip-nat-%02d", count.index + 1)
  resource_group_name = var.group
  location            = "westeurope"
  allocation_method   = "Static"
}

resource "azurerm_nat_gateway_public_ip_association" "nat" {
  count                = 2
  nat_gateway_id       = azurerm_nat_gateway.main.id
  public_ip_address_id = azurerm_public_ip.nat[count.index].id
}

resource "azurerm_subnet_nat_gateway_association" "apps" {
  subnet_id      = var.subnet
  nat_gateway_id = azurerm_nat_gateway.main.id
}
