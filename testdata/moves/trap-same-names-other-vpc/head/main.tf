module "staging" {
  source = "./modules/network"
  cidr   = "10.8.0.0/20"
}

module "preview" {
  source = "./modules/network"
  cidr   = "10.8.0.0/16"
}
