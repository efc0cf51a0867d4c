provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}

locals {
  routes = ["shipments", "invoices"]
}

resource "aws_cloudwatch_event_rule" "route" {
  count = length(local.routes)
  name  = "shop-${local.routes[count.index]}"
  event_pattern = jsonencode({
    source = ["shop.${local.routes[count.index]}"]
  })
}

resource "aws_sqs_queue" "route" {
  count = length(local.routes)
  name  = "${local.routes[count.index]}-events"
}

resource "aws_cloudwatch_event_target" "route" {
  count = length(local.routes)
  rule  = aws_cloudwatch_event_rule.route[count.index].name
  arn   = aws_sqs_queue.route[count.index].arn
}

resource "aws_cloudwatch_metric_alarm" "route" {
  count               = length(local.routes)
  alarm_name          = "${local.routes[count.index]}-backlog"
  namespace           = "AWS/SQS"
  metric_name         = "ApproximateAgeOfOldestMessage"
  statistic           = "Maximum"
  period              = 300
  evaluation_periods  = 2
  comparison_operator = "GreaterThanThreshold"
  threshold           = 600
  dimensions = {
    QueueName = aws_sqs_queue.route[count.index].name
  }
}
