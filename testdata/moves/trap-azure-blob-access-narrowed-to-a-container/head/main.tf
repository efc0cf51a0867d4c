provider "azurerm" {
  features {}
}

locals {
  providers_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-claims/providers"
  registry_id  = "${local.providers_id}/Microsoft.ContainerRegistry/registries/acrclaims"
  storage_id   = "${local.providers_id}/Microsoft.Storage/storageAccounts/stclaims"
  vault_id     = "${local.providers_id}/Microsoft.KeyVault/vaults/kv-claims"
}

resource "azurerm_user_assigned_identity" "app" {
  name                = "id-claims-app"
  resource_group_name = "rg-claims"
  location            = "westeurope"
}

resource "azurerm_user_assigned_identity" "migrations" {
  name                = "id-claims-migrations"
  resource_group_name = "rg-claims"
  location            = "westeurope"
}

locals {
  assignments = {
    acr = {
      scope     = local.registry_id
      role      = "AcrPull"
      principal = azurerm_user_assigned_identity.app.principal_id
    }
    blobs = {
      scope     = "${local.storage_id}/blobServices/default/containers/uploads"
      role      = "Storage Blob Data Contributor"
      principal = azurerm_user_assigned_identity.app.principal_id
    }
    secrets = {
      scope     = local.vault_id
      role      = "Key Vault Secrets User"
      principal = azurerm_user_assigned_identity.migrations.principal_id
    }
  }
}

resource "azurerm_role_assignment" "this" {
  for_each             = local.assignments
  scope                = each.value.scope
  role_definition_name = each.value.role
  principal_id         = each.value.principal
  description          = "Managed by Terraform"
}
