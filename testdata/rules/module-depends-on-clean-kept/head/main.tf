resource "terraform_data" "network" {
  input = "main"
}

module "service" {
  source     = "./app"
  depends_on = [terraform_data.network]
}

moved {
  from = module.app
  to   = module.service
}
