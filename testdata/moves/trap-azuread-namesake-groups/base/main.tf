resource "azuread_group" "finance" {
  display_name     = "Finance"
  security_enabled = true
}

resource "azuread_group" "legal" {
  display_name     = "Legal"
  security_enabled = true
}

resource "azuread_group" "expenses_approvers" {
  display_name     = "Approvers"
  description      = "May approve claims in the expenses tool"
  security_enabled = true
  owners           = ["0b6f1c52-7a1e-4c3d-9f20-5d8e7a6b4c11"]
  members          = ["1c7a2d63-8b2f-4d4e-a031-6e9f8b7c5d22", "2d8b3e74-9c30-4e5f-b142-7fa09c8d6e33"]
}
