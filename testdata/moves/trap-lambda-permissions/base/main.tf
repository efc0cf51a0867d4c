resource "aws_iam_role" "lambda" {
  name = "jobs"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect = "Allow"
      Action = "sts:AssumeRole"
      Principal = {
        Service = "lambda.amazonaws.com"
      }
    }]
  })
}

resource "aws_sns_topic" "orders" {
  name = "orders"
}

resource "aws_sns_topic" "refunds" {
  name = "refunds"
}

resource "aws_lambda_function" "mail" {
  function_name = "notify-mail"
  role          = aws_iam_role.lambda.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.eu-west-1.amazonaws.com/jobs:4"
}

resource "aws_lambda_permission" "mail_orders" {
  statement_id  = "AllowOrders"
  function_name = aws_lambda_function.mail.function_name
  action        = "lambda:InvokeFunction"
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.orders.arn
}

resource "aws_lambda_permission" "mail_refunds" {
  function_name = aws_lambda_function.mail.function_name
  action        = "lambda:InvokeFunction"
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.refunds.arn
}

resource "aws_lambda_function" "push" {
  function_name = "notify-push"
  role          = aws_iam_role.lambda.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.eu-west-1.amazonaws.com/jobs:4"
}

resource "aws_lambda_permission" "push_orders" {
  statement_id  = "AllowOrders"
  function_name = aws_lambda_function.push.function_name
  action        = "lambda:InvokeFunction"
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.orders.arn
}

resource "aws_lambda_permission" "push_refunds" {
  function_name = aws_lambda_function.push.function_name
  action        = "lambda:InvokeFunction"
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.refunds.arn
}

resource "aws_lambda_function" "fax" {
  function_name = "notify-fax"
  role          = aws_iam_role.lambda.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.eu-west-1.amazonaws.com/jobs:4"
}

resource "aws_lambda_permission" "fax_orders" {
  statement_id  = "AllowOrders"
  function_name = aws_lambda_function.fax.function_name
  action        = "lambda:InvokeFunction"
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.orders.arn
}

resource "aws_lambda_permission" "fax_refunds" {
  function_name = aws_lambda_function.fax.function_name
  action        = "lambda:InvokeFunction"
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.refunds.arn
}
