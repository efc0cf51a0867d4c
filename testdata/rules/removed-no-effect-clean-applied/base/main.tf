resource "terraform_data" "release" {
  input = "2026.1"
}

resource "terraform_data" "logs" {
  input = "audit-logs"
}

removed {
  from = terraform_data.log

  lifecycle {
    destroy = false
  }
}
