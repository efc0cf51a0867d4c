variable "layer" {}

variable "layer_version" {}

variable "organization" {}

resource "aws_lambda_layer_version_permission" "this" {
  layer_name      = var.layer
  version_number  = var.layer_version
  statement_id    = "organization"
  action          = "lambda:GetLayerVersion"
  principal       = "*"
  organization_id = var.organization
}
