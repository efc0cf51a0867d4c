variable "name" {}

variable "containers" {}

variable "account_id" {}

variable "principal_id" {}

resource "azurerm_cosmosdb_sql_database" "this" {
  name                = var.name
  resource_group_name = "rg-commerce"
  account_name        = basename(var.account_id)
  throughput          = 400
}

resource "azurerm_cosmosdb_sql_container" "this" {
  count               = length(var.containers)
  name                = var.containers[count.index]
  resource_group_name = "rg-commerce"
  account_name        = basename(var.account_id)
  database_name       = azurerm_cosmosdb_sql_database.this.name
  partition_key_paths = ["/tenantId"]
  default_ttl         = -1
}

resource "azurerm_cosmosdb_sql_role_assignment" "app" {
  resource_group_name = "rg-commerce"
  account_name        = basename(var.account_id)
  role_definition_id  = "${var.account_id}/sqlRoleDefinitions/00000000-0000-0000-0000-000000000002"
  principal_id        = var.principal_id
  scope               = "${var.account_id}/dbs/${azurerm_cosmosdb_sql_database.this.name}"
}
