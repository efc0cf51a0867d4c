resource "aws_cloudwatch_event_rule" "rule" {
  count         = length(local.sources)
  name_prefix   = "notify-"
  event_pattern = "{ \"source\": [ \"aws.${local.sources[count.index]}\" ] }"
}

resource "aws_sns_topic" "topic" {
  count = length(local.channels)
  name  = "ops-${local.channels[count.index]}"
}

resource "aws_cloudwatch_event_target" "target" {
  count = length(local.sources) * length(local.channels)
  rule  = element(aws_cloudwatch_event_rule.rule[*].name, count.index)
  arn   = aws_sns_topic.topic[floor(count.index / length(local.sources))].arn
}
