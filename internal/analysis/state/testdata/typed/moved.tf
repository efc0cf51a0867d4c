moved {
  from = terraform_data.old
  to   = terraform_data.new
}
