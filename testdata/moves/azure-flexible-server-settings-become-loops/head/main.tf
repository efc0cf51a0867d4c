provider "azurerm" {
  features {}
}

locals {
  allowed = {
    office = "203.0.113.10"
    vpn    = "198.51.100.24"
  }
  parameters = {
    "azure.extensions"           = "PG_TRGM,PGCRYPTO"
    "log_min_duration_statement" = "1000"
  }
}

resource "random_password" "postgres_admin" {
  length = 24
}

resource "azurerm_postgresql_flexible_server" "crm" {
  name                   = "psql-crm-prod"
  resource_group_name    = "rg-crm"
  location               = "westeurope"
  version                = "16"
  zone                   = "1"
  sku_name               = "GP_Standard_D2s_v3"
  storage_mb             = 65536
  backup_retention_days  = 21
  administrator_login    = "crmadmin"
  administrator_password = random_password.postgres_admin.result
  tags = {
    cost_centre = "sales"
  }
}

resource "azurerm_postgresql_flexible_server_database" "crm" {
  name      = "crm"
  server_id = azurerm_postgresql_flexible_server.crm.id
}

resource "azurerm_postgresql_flexible_server_configuration" "crm" {
  for_each  = local.parameters
  name      = each.key
  server_id = azurerm_postgresql_flexible_server.crm.id
  value     = each.value
}

resource "azurerm_postgresql_flexible_server_firewall_rule" "crm" {
  for_each         = local.allowed
  name             = each.key
  server_id        = azurerm_postgresql_flexible_server.crm.id
  start_ip_address = each.value
  end_ip_address   = each.value
}
