resource "terraform_data" "network" {
  input = module.app.id
}

module "app" {
  source     = "./app"
  depends_on = [terraform_data.network]
}
