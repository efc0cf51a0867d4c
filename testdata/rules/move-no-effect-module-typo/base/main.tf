module "billing" {
  source = "./modules/app"
  name   = "billing"
}
