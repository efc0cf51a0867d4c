provider "azurerm" {
  features {}
}

locals {
  account_id    = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-commerce/providers/Microsoft.DocumentDB/databaseAccounts/cosmos-commerce"
  app_principal = "c41e7a90-2b6d-4f38-85a1-9d0e3f7b6c52"
}

locals {
  container_ttl = {
    "orders/carts"     = 604800
    "orders/events"    = -1
    "shipping/events"  = -1
    "shipping/parcels" = -1
  }
}

resource "azurerm_cosmosdb_sql_database" "service" {
  for_each            = toset([for k in keys(local.container_ttl) : dirname(k)])
  name                = each.key
  resource_group_name = "rg-commerce"
  account_name        = "cosmos-commerce"
  throughput          = 400
}

resource "azurerm_cosmosdb_sql_container" "service" {
  for_each            = local.container_ttl
  name                = basename(each.key)
  resource_group_name = "rg-commerce"
  account_name        = "cosmos-commerce"
  database_name       = azurerm_cosmosdb_sql_database.service[dirname(each.key)].name
  partition_key_paths = ["/tenantId"]
  default_ttl         = each.value
}

resource "azurerm_cosmosdb_sql_role_assignment" "contributor" {
  for_each            = azurerm_cosmosdb_sql_database.service
  resource_group_name = "rg-commerce"
  account_name        = "cosmos-commerce"
  role_definition_id  = "${local.account_id}/sqlRoleDefinitions/00000000-0000-0000-0000-000000000002"
  principal_id        = local.app_principal
  scope               = "${local.account_id}/dbs/${each.value.name}"
}
