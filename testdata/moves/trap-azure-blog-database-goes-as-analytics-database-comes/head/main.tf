provider "azurerm" {
  features {}
}

resource "azurerm_resource_group" "marketing" {
  name     = "rg-marketing"
  location = "westeurope"
}

resource "random_string" "analytics_suffix" {
  length  = 6
  special = false
  upper   = false
}

resource "random_password" "analytics_db" {
  length  = 28
  special = false
}

resource "azurerm_mysql_flexible_server" "analytics" {
  name                   = "mysql-analytics-${random_string.analytics_suffix.result}"
  resource_group_name    = azurerm_resource_group.marketing.name
  location               = azurerm_resource_group.marketing.location
  sku_name               = "B_Standard_B2s"
  version                = "8.0.21"
  administrator_login    = "matomo"
  administrator_password = random_password.analytics_db.result
  tags = {
    application = "matomo"
  }
}

resource "azurerm_mysql_flexible_server_firewall_rule" "analytics_azure" {
  name                = "AllowAzure"
  resource_group_name = azurerm_resource_group.marketing.name
  server_name         = azurerm_mysql_flexible_server.analytics.name
  start_ip_address    = "0.0.0.0"
  end_ip_address      = "0.0.0.0"
}

output "matomo_db_host" {
  value = azurerm_mysql_flexible_server.analytics.fqdn
}
