resource "terraform_data" "seed" {}

moved {
  from = null_resource.seed
  to   = terraform_data.seed
}
