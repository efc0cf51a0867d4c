resource "terraform_data" "release" {
  input = "2026.1"
}

removed {
  from = module.biling

  lifecycle {
    destroy = false
  }
}
