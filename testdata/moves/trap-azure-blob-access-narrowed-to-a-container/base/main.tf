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

resource "azurerm_role_assignment" "acr" {
  scope                = local.registry_id
  role_definition_name = "AcrPull"
  principal_id         = azurerm_user_assigned_identity.app.principal_id
  description          = "Managed by Terraform"
}

resource "azurerm_role_assignment" "blobs" {
  scope                = local.storage_id
  role_definition_name = "Storage Blob Data Contributor"
  principal_id         = azurerm_user_assigned_identity.app.principal_id
  description          = "Managed by Terraform"
}

resource "azurerm_role_assignment" "secrets" {
  scope                = local.vault_id
  role_definition_name = "Key Vault Secrets User"
  principal_id         = azurerm_user_assigned_identity.app.principal_id
  description          = "Managed by Terraform"
}
