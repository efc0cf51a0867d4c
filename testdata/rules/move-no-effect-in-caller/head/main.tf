module "app" {
  source = "./modules/app"
  name   = "orders"
}

moved {
  from = terraform_data.queue
  to   = terraform_data.jobs
}
