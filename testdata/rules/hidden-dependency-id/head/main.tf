resource "aws_sns_topic" "alerts" {
  name = "alerts"
}

resource "aws_sns_topic_subscription" "pager" {
  topic_arn = "arn:aws:sns:eu-west-1:123456789012:alerts"
  protocol  = "email"
  endpoint  = "pager@example.com"
}
