provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

variable "zone_id" {
  default = "Z04718253KQ9V6TBXW1LM"
}

variable "certificate_arn" {
  default = "arn:aws:acm:us-east-1:482910375561:certificate/6e1d8b34-72c9-4f05-a1b8-93d4c07e5f26"
}

module "origin" {
  source = "./modules/private-bucket"
  prefix = "acme-docs"
}

module "cdn" {
  source          = "./modules/cdn"
  host            = "docs.example.com"
  origin_domain   = module.origin.domain_name
  zone_id         = var.zone_id
  certificate_arn = var.certificate_arn
}
