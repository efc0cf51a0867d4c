resource "terraform_data" "app" {
  count = 2
}

moved {
  from = terraform_data.old
  to   = terraform_data.app[1]
}
