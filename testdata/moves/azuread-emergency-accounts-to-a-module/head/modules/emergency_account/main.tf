variable "login" {}

variable "safe" {}

resource "random_password" "this" {
  length = 64
}

resource "azuread_user" "this" {
  user_principal_name         = "${var.login}@acme.example"
  display_name                = "Emergency access (${title(var.safe)} safe)"
  password                    = random_password.this.result
  disable_password_expiration = true
}

resource "azuread_directory_role_assignment" "global_admin" {
  role_id             = "62e90394-69f5-4237-9190-012177145e10"
  principal_object_id = azuread_user.this.object_id
}
