provider "azuread" {}

module "finance" {
  source     = "./modules/catalog"
  department = "Finance"
  roles      = toset(["payables", "treasury"])
}
