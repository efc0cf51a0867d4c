resource "terraform_data" "release" {
  input = "2026.1"
}

module "ids" {
  source = "./modules/ids"
}
