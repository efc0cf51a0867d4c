variable "api_id" {}

variable "route" {}

variable "function" {}

variable "timeout" {}

resource "aws_apigatewayv2_integration" "this" {
  api_id                 = var.api_id
  integration_type       = "AWS_PROXY"
  integration_uri        = "arn:aws:lambda:eu-west-1:482910375561:function:${var.function}"
  payload_format_version = "2.0"
  timeout_milliseconds   = var.timeout
}

resource "aws_apigatewayv2_route" "this" {
  api_id    = var.api_id
  route_key = var.route
  target    = format("integrations/%s", aws_apigatewayv2_integration.this.id)
}

resource "aws_lambda_permission" "invoke" {
  action        = "lambda:InvokeFunction"
  function_name = var.function
  principal     = "apigateway.amazonaws.com"
  source_arn    = "arn:aws:execute-api:eu-west-1:482910375561:${var.api_id}/*/${replace(var.route, " ", "")}"
}
