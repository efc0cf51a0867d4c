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

resource "aws_lambda_layer_version_permission" "telemetry" {
  layer_name      = "${local.layers}:telemetry"
  version_number  = 12
  statement_id    = "organization"
  action          = "lambda:GetLayerVersion"
  principal       = "*"
  organization_id = local.organization
}

resource "aws_lambda_layer_version_permission" "pdf" {
  layer_name      = "${local.layers}:pdf-tools"
  version_number  = 3
  statement_id    = "organization"
  action          = "lambda:GetLayerVersion"
  principal       = "*"
  organization_id = local.organization
}

resource "aws_lambda_layer_version_permission" "imaging" {
  layer_name      = "${local.layers}:imaging"
  version_number  = 7
  statement_id    = "organization"
  action          = "lambda:GetLayerVersion"
  principal       = "*"
  organization_id = local.organization
}
