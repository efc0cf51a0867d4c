provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

resource "aws_lambda_function_url" "thumbnail" {
  function_name      = "media-thumbnail"
  authorization_type = "NONE"
}

resource "aws_lambda_permission" "thumbnail" {
  statement_id           = "AllowPublicUrl"
  function_name          = "media-thumbnail"
  action                 = "lambda:InvokeFunctionUrl"
  principal              = "*"
  function_url_auth_type = "NONE"
}

resource "aws_lambda_function_event_invoke_config" "thumbnail" {
  function_name          = "media-thumbnail"
  maximum_retry_attempts = 2
}

resource "aws_lambda_function_url" "webhook" {
  function_name      = "billing-webhook"
  authorization_type = "NONE"
}

resource "aws_lambda_permission" "webhook" {
  statement_id           = "AllowPublicUrl"
  function_name          = "billing-webhook"
  action                 = "lambda:InvokeFunctionUrl"
  principal              = "*"
  function_url_auth_type = "NONE"
}

resource "aws_lambda_function_event_invoke_config" "webhook" {
  function_name          = "billing-webhook"
  maximum_retry_attempts = 1
}

output "urls" {
  value = {
    thumbnail = aws_lambda_function_url.thumbnail.function_url
    webhook   = aws_lambda_function_url.webhook.function_url
  }
}
