variable "retention_days" {
  type    = any
  default = 30
}

resource "terraform_data" "logs" {
  input = var.retention_days
}
