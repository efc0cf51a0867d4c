provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  api_id = "k3v9x2m7qa"
}

locals {
  routes = [{
    method   = "GET"
    path     = "/orders"
    function = "orders"
    }, {
    method   = "POST"
    path     = "/orders"
    function = "orders"
    }, {
    method   = "POST"
    path     = "/exports"
    function = "exporter"
  }]
}

resource "aws_apigatewayv2_integration" "lambda" {
  count                  = length(local.routes)
  api_id                 = local.api_id
  integration_type       = "AWS_PROXY"
  integration_uri        = "arn:aws:lambda:eu-west-1:482910375561:function:${local.routes[count.index].function}"
  payload_format_version = "2.0"
  timeout_milliseconds   = 29000
}

resource "aws_apigatewayv2_route" "lambda" {
  count     = length(local.routes)
  api_id    = local.api_id
  route_key = "${local.routes[count.index].method} ${local.routes[count.index].path}"
  target    = "integrations/${aws_apigatewayv2_integration.lambda[count.index].id}"
}

resource "aws_lambda_permission" "api" {
  count         = length(local.routes)
  action        = "lambda:InvokeFunction"
  function_name = local.routes[count.index].function
  principal     = "apigateway.amazonaws.com"
  source_arn    = "arn:aws:execute-api:eu-west-1:482910375561:${local.api_id}/*/${local.routes[count.index].method}${local.routes[count.index].path}"
}
