resource "aws_sns_topic" "orders" {
  name = "orders"
}

resource "aws_sqs_queue" "dead" {
  count       = 2
  name_prefix = "dead-letter-"
}

resource "aws_sqs_queue" "work" {
  count          = 2
  name           = ["invoices", "emails"][count.index]
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.dead[count.index].arn, maxReceiveCount = 5 })
}

resource "aws_sns_topic_subscription" "work" {
  count     = 2
  topic_arn = aws_sns_topic.orders.arn
  protocol  = "sqs"
  endpoint  = aws_sqs_queue.work[count.index].arn
}
