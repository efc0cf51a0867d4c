provider "azurerm" {
  features {}
}

locals {
  group_id   = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-aks-prod"
  vault_id   = "${local.group_id}/providers/Microsoft.KeyVault/vaults/kv-acme-prod"
  storage_id = "${local.group_id}/providers/Microsoft.Storage/storageAccounts/stacmemedia"
  issuer     = "https://oidc.aks.example.com/prod/"
}

resource "azurerm_user_assigned_identity" "invoices" {
  name                = "id-invoice-renderer"
  resource_group_name = "rg-aks-prod"
  location            = "westeurope"
}

resource "azurerm_user_assigned_identity" "thumbs" {
  name                = "id-thumbnailer"
  resource_group_name = "rg-aks-prod"
  location            = "westeurope"
}

resource "azurerm_federated_identity_credential" "invoices" {
  name                      = "aks"
  user_assigned_identity_id = azurerm_user_assigned_identity.invoices.id
  issuer                    = local.issuer
  audience                  = ["api://AzureADTokenExchange"]
  subject                   = "system:serviceaccount:billing:invoice-renderer"
}

resource "azurerm_federated_identity_credential" "thumbs" {
  name                      = "aks"
  user_assigned_identity_id = azurerm_user_assigned_identity.thumbs.id
  issuer                    = local.issuer
  audience                  = ["api://AzureADTokenExchange"]
  subject                   = "system:serviceaccount:media:thumbnailer"
}

resource "azurerm_role_assignment" "invoices_vault" {
  scope                = local.vault_id
  role_definition_name = "Key Vault Secrets User"
  principal_id         = azurerm_user_assigned_identity.invoices.principal_id
}

resource "azurerm_role_assignment" "thumbs_vault" {
  scope                = local.vault_id
  role_definition_name = "Key Vault Secrets User"
  principal_id         = azurerm_user_assigned_identity.thumbs.principal_id
}

resource "azurerm_role_assignment" "thumbs_blobs" {
  scope                = local.storage_id
  role_definition_name = "Storage Blob Data Contributor"
  principal_id         = azurerm_user_assigned_identity.thumbs.principal_id
}
