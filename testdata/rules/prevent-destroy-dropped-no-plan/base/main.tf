module "app" {
  source = "./modules/app"
}

resource "terraform_data" "release" {
  input = "2026.1"
}
