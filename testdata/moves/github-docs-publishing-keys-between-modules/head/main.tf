provider "github" {
  owner = "acme"
}

module "handbook_site" {
  source     = "./modules/site"
  repository = "handbook"
}

module "sdk_site" {
  source     = "./modules/site"
  repository = "sdk"
}
