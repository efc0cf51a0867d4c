variable "name" {}

variable "max_age" {}

resource "aws_cloudwatch_event_rule" "this" {
  name        = "shop-${var.name}"
  description = "Routes ${var.name} events to their queue"
  event_pattern = jsonencode({
    source = ["shop.${var.name}"]
  })
}

resource "aws_sqs_queue" "inbox" {
  name                      = "${var.name}-events"
  message_retention_seconds = 1209600
}

resource "aws_cloudwatch_event_target" "inbox" {
  rule = aws_cloudwatch_event_rule.this.name
  arn  = aws_sqs_queue.inbox.arn
}

resource "aws_cloudwatch_metric_alarm" "backlog" {
  alarm_name          = "${var.name}-backlog"
  namespace           = "AWS/SQS"
  metric_name         = "ApproximateAgeOfOldestMessage"
  statistic           = "Maximum"
  period              = 300
  evaluation_periods  = 2
  comparison_operator = "GreaterThanThreshold"
  threshold           = var.max_age
  dimensions = {
    QueueName = aws_sqs_queue.inbox.name
  }
}
