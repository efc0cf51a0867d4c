variable "name" {}

variable "topic" {}

resource "aws_sqs_queue" "this" {
  name                      = var.name
  message_retention_seconds = 1209600
}

resource "aws_sns_topic_subscription" "this" {
  topic_arn            = var.topic
  protocol             = "sqs"
  endpoint             = aws_sqs_queue.this.arn
  raw_message_delivery = true
}
