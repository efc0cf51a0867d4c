moved {
  from = terraform_data.app
  to   = terraform_data.app[0]
}
