provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  layers       = "arn:aws:lambda:eu-west-1:482910375561:layer"
  organization = "o-k3v9x2m7qa"
}

module "telemetry" {
  source        = "./modules/layer_share"
  layer         = "${local.layers}:telemetry"
  layer_version = 12
  organization  = local.organization
}

module "pdf" {
  source        = "./modules/layer_share"
  layer         = "${local.layers}:pdf-tools"
  layer_version = 3
  organization  = local.organization
}

module "imaging" {
  source        = "./modules/layer_share"
  layer         = "${local.layers}:imaging"
  layer_version = 9
  organization  = local.organization
}
