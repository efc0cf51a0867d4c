module "app" {
  source = "./modules/app"
}

terraform {
  required_version = ">= 1.16.0"
}
