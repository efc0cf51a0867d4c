resource "terraform_data" "network" {
  input = "main"
}

module "app" {
  source     = "./app"
  depends_on = [terraform_data.network]
}
