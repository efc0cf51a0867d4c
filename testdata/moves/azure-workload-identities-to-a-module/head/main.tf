provider "azurerm" {
  features {}
}

locals {
  group_id   = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-aks-prod"
  vault_id   = "${local.group_id}/providers/Microsoft.KeyVault/vaults/kv-acme-prod"
  storage_id = "${local.group_id}/providers/Microsoft.Storage/storageAccounts/stacmemedia"
  issuer     = "https://oidc.aks.example.com/prod/"
}

locals {
  secrets = {
    role  = "Key Vault Secrets User"
    scope = local.vault_id
  }
  blobs = {
    role  = "Storage Blob Data Contributor"
    scope = local.storage_id
  }
}

module "workload" {
  source = "./modules/workload"
  for_each = {
    "billing/invoice-renderer" = [local.secrets]
    "media/thumbnailer"        = [local.blobs, local.secrets]
  }
  namespace = dirname(each.key)
  account   = basename(each.key)
  issuer    = local.issuer
  roles     = each.value
}
