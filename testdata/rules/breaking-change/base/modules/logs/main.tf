variable "retention_days" {
  type    = number
  default = 30
}

resource "terraform_data" "logs" {
  input = var.retention_days
}
