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

resource "aws_lambda_function" "channel" {
  for_each      = toset(["mail", "push", "text"])
  function_name = "notify-${each.key}"
  role          = aws_iam_role.lambda.arn
  package_type  = "Image"
  image_uri     = "123456789012.dkr.ecr.eu-west-1.amazonaws.com/jobs:4"
  timeout       = 20
}

resource "aws_lambda_permission" "sales" {
  for_each      = aws_lambda_function.channel
  statement_id  = "AllowOrders"
  function_name = each.value.arn
  action        = "lambda:InvokeFunction"
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.orders.arn
}

resource "aws_lambda_permission" "returns" {
  for_each      = aws_lambda_function.channel
  function_name = each.value.function_name
  action        = "lambda:InvokeFunction"
  principal     = "sns.amazonaws.com"
  source_arn    = aws_sns_topic.refunds.arn
}
