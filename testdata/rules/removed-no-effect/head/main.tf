resource "terraform_data" "release" {
  input = "2026.1"
}

removed {
  from = terraform_data.log

  lifecycle {
    destroy = false
  }
}
