module "sales_box" {
  source = "./modules/sandbox"
  team   = "sales"
  days   = 30
}

module "training_box" {
  source = "./modules/sandbox"
  team   = "training"
  days   = 30
}
