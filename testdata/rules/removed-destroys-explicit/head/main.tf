resource "terraform_data" "release" {
  input = "2026.1"
}

removed {
  from = local_file.config

  lifecycle {
    destroy = true
  }
}
