module "identity" {
  source    = "./modules/identity"
  directory = "out"
}

module "keyrings" {
  source    = "./modules/keyrings"
  directory = "out"
  entities  = ["mon", "admin", "mgr"]
}
