variable "namespace" {}

variable "account" {}

variable "issuer" {}

variable "roles" {}

resource "azurerm_user_assigned_identity" "this" {
  name                = "id-${var.account}"
  resource_group_name = "rg-aks-prod"
  location            = "West Europe"
  tags = {
    namespace = var.namespace
  }
}

resource "azurerm_federated_identity_credential" "this" {
  name                      = "aks"
  user_assigned_identity_id = azurerm_user_assigned_identity.this.id
  issuer                    = var.issuer
  audience                  = ["api://AzureADTokenExchange"]
  subject                   = "system:serviceaccount:${var.namespace}:${var.account}"
}

resource "azurerm_role_assignment" "this" {
  count                = length(var.roles)
  scope                = var.roles[count.index].scope
  role_definition_name = var.roles[count.index].role
  principal_id         = azurerm_user_assigned_identity.this.principal_id
  principal_type       = "ServicePrincipal"
}
