provider "azuread" {}

resource "random_password" "emergency" {
  count  = 2
  length = 64
}

resource "azuread_user" "emergency" {
  count                       = 2
  user_principal_name         = "emergency${count.index + 1}@acme.example"
  display_name                = "Emergency ${count.index + 1}"
  password                    = random_password.emergency[count.index].result
  disable_password_expiration = true
}

resource "azuread_directory_role_assignment" "emergency" {
  count               = 2
  role_id             = "62e90394-69f5-4237-9190-012177145e10"
  principal_object_id = azuread_user.emergency[count.index].object_id
}
