provider "azurerm" {
  features {}
}

locals {
  allowed = [{
    name = "office"
    ip   = "203.0.113.10"
    }, {
    name = "vpn"
    ip   = "198.51.100.24"
  }]
}

resource "random_password" "pass" {
  length = 24
}

resource "azurerm_postgresql_flexible_server" "default" {
  name                   = "psql-crm-prod"
  resource_group_name    = "rg-crm"
  location               = "westeurope"
  version                = "16"
  zone                   = "1"
  sku_name               = "GP_Standard_D2s_v3"
  storage_mb             = 65536
  backup_retention_days  = 7
  administrator_login    = "crmadmin"
  administrator_password = random_password.pass.result
}

resource "azurerm_postgresql_flexible_server_database" "default" {
  name      = "crm"
  server_id = azurerm_postgresql_flexible_server.default.id
}

resource "azurerm_postgresql_flexible_server_configuration" "extensions" {
  name      = "azure.extensions"
  server_id = azurerm_postgresql_flexible_server.default.id
  value     = "PG_TRGM"
}

resource "azurerm_postgresql_flexible_server_configuration" "slow_queries" {
  name      = "log_min_duration_statement"
  server_id = azurerm_postgresql_flexible_server.default.id
  value     = "1000"
}

resource "azurerm_postgresql_flexible_server_firewall_rule" "allow" {
  count            = length(local.allowed)
  name             = local.allowed[count.index].name
  server_id        = azurerm_postgresql_flexible_server.default.id
  start_ip_address = local.allowed[count.index].ip
  end_ip_address   = local.allowed[count.index].ip
}
