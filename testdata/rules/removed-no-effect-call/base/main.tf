resource "terraform_data" "release" {
  input = "2026.1"
}

module "billing" {
  source = "./modules/app"
  name   = "a"
}
