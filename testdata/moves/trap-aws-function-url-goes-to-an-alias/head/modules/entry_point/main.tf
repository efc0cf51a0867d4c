variable "function_name" {}

variable "alias" {
  default = null
}

resource "aws_lambda_function_url" "this" {
  function_name      = var.function_name
  qualifier          = var.alias
  authorization_type = "NONE"
}

resource "aws_lambda_permission" "this" {
  statement_id           = "AllowPublicUrl"
  function_name          = var.function_name
  qualifier              = var.alias
  action                 = "lambda:InvokeFunctionUrl"
  principal              = "*"
  function_url_auth_type = "NONE"
}

resource "aws_lambda_function_event_invoke_config" "this" {
  function_name          = var.function_name
  qualifier              = var.alias
  maximum_retry_attempts = 1
}

output "url" {
  value = aws_lambda_function_url.this.function_url
}
