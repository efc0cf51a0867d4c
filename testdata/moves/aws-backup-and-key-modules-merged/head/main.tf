provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "role_arn" {
  default = "arn:aws:iam::482910375561:role/backup-service"
}

module "backups" {
  source     = "./modules/backups"
  name       = "prod"
  role_arn   = var.role_arn
  tag_values = ["daily", "critical"]
}
