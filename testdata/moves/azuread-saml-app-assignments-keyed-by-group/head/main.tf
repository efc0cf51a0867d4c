provider "azuread" {}

module "expenses" {
  source  = "./modules/saml-app"
  name    = "Expenses"
  acs_url = "https://expenses.example.com/saml/acs"
  groups = {
    auditors = "e37a19c0-2f84-4b5d-9e61-a0c45d7f8b23"
    finance  = "5b0e7c52-93d1-4a6f-8c27-1de4a90b3f68"
    managers = "c81f2a94-60b7-4e3d-a5c9-72f08d1e6b45"
  }
}
