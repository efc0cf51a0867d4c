provider "azurerm" {
  features {}
}

locals {
  vault_id  = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-shop/providers/Microsoft.KeyVault/vaults/kv-shop-prod"
  tenant_id = "7d2f6c1a-41b8-4e0d-9a35-c8e1f0b6d924"
}

locals {
  access = {
    pipeline = {
      object_id = "1b6e0c42-7a93-4f15-8d20-5c3e9a71b4f8"
      secrets   = ["Get", "Set", "Delete"]
    }
    web = {
      object_id = "94d3a7f1-2c58-4b06-a1e9-70f8b2d6c35a"
      secrets   = ["Get"]
    }
    support = {
      object_id = "c20f85b9-6d14-4e7a-b3c8-19a4e7d05f62"
      via       = "5e7a1d38-90bc-42f6-8a47-d3b6c1f9e025"
      secrets   = ["Get", "List"]
    }
  }
}

resource "azurerm_key_vault_access_policy" "this" {
  for_each           = local.access
  key_vault_id       = local.vault_id
  tenant_id          = local.tenant_id
  object_id          = each.value.object_id
  application_id     = try(each.value.via, null)
  secret_permissions = each.value.secrets
}
