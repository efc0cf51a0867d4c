moved {
  from = terraform_data.app
  to   = terraform_data.app[0]
}

moved {
  from = terraform_data.job[0]
  to   = terraform_data.job
}
