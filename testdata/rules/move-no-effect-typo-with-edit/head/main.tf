resource "terraform_data" "version" {
  input = "2026.2"
}

moved {
  from = terraform_data.relaese
  to   = terraform_data.version
}
