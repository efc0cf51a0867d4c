resource "terraform_data" "keep" {
  input = "kept"
}

removed {
  from = local_sensitive_file.config
  lifecycle {
    destroy = false
  }
}

