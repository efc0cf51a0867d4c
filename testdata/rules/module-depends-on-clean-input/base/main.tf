resource "terraform_data" "network" {
  input = "main"
}

module "app" {
  source = "./app"
}
