resource "aws_cloudwatch_event_rule" "source" {
  for_each      = toset(local.sources)
  name_prefix   = "notify-"
  event_pattern = jsonencode({ source = ["aws.${each.key}"] })
}

resource "aws_sns_topic" "channel" {
  for_each = toset(local.channels)
  name     = "ops-${each.key}"
}

resource "aws_cloudwatch_event_target" "notify" {
  for_each = { for pair in setproduct(local.sources, local.channels) : join("/", pair) => pair }
  rule     = aws_cloudwatch_event_rule.source[each.value[0]].name
  arn      = aws_sns_topic.channel[each.value[1]].arn
}
