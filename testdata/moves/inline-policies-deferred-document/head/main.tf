resource "aws_sns_topic" "event" {
  for_each = toset(["refunded", "shipped"])
  name     = "order-${each.key}"
}

resource "aws_iam_role" "publisher" {
  name               = "order-publisher"
  assume_role_policy = local.trust
}

resource "aws_iam_role_policy" "publish" {
  for_each = aws_sns_topic.event
  role     = aws_iam_role.publisher.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sns:Publish", Resource = each.value.arn }]
  })
}

data "aws_iam_policy_document" "subscribe" {
  for_each = aws_sns_topic.event

  statement {
    actions   = ["sns:Subscribe"]
    resources = [each.value.arn]
  }
}

resource "aws_iam_policy" "subscribe" {
  for_each    = aws_sns_topic.event
  name_prefix = "subscribe-"
  policy      = data.aws_iam_policy_document.subscribe[each.key].json
}
