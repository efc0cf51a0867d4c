resource "azuread_application" "grafana" {
  display_name = "Grafana"
  web {
    redirect_uris = ["https://grafana.acme.example/callback"]
  }
}

resource "azuread_application" "argo" {
  display_name = "Argo CD"
  web {
    redirect_uris = ["https://argocd.acme.example/callback"]
  }
}

resource "azuread_service_principal" "grafana" {
  client_id = azuread_application.grafana.client_id
}

resource "azuread_service_principal" "argo" {
  client_id = azuread_application.argo.client_id
}

resource "azuread_application_password" "grafana" {
  application_id = azuread_application.grafana.id
  display_name   = "terraform"
}

resource "azuread_application_password" "argo" {
  application_id = azuread_application.argo.id
  display_name   = "terraform"
}

resource "azuread_group" "grafana_admins" {
  display_name     = "Grafana admins"
  security_enabled = true
}

resource "azuread_group" "argo_admins" {
  display_name     = "Argo CD admins"
  security_enabled = true
}
