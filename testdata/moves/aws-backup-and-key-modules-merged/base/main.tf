provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "role_arn" {
  default = "arn:aws:iam::482910375561:role/backup-service"
}

module "backup_key" {
  source      = "./modules/key"
  alias       = "backup"
  description = "backup key"
}

module "backup" {
  source   = "./modules/backup"
  key_arn  = module.backup_key.arn
  role_arn = var.role_arn
}
