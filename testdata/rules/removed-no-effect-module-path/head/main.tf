module "app" {
  source = "./modules/app"
  name   = "a"
}

removed {
  from = terraform_data.topic

  lifecycle {
    destroy = false
  }
}
