resource "vault_auth_backend" "approle" {
  type = "approle"
  path = "approle"
}

module "payments" {
  source  = "./modules/team"
  name    = "payments"
  backend = vault_auth_backend.approle.path
}

module "search" {
  source  = "./modules/team"
  name    = "search"
  backend = vault_auth_backend.approle.path
}
