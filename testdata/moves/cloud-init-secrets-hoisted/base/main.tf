module "bastion" {
  source = "./modules/vm"
  name   = "bastion"
}

module "runner" {
  source = "./modules/vm"
  name   = "runner"
}
