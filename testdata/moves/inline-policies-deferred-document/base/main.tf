resource "aws_sns_topic" "t" {
  count = 2
  name  = "order-${["shipped", "refunded"][count.index]}"
}

resource "aws_iam_role" "role" {
  name               = "order-publisher"
  assume_role_policy = local.trust
}

resource "aws_iam_role_policy" "p" {
  count = 2
  role  = aws_iam_role.role.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sns:Publish", Resource = aws_sns_topic.t[count.index].arn }]
  })
}

resource "aws_iam_policy" "s" {
  count       = 2
  name_prefix = "subscribe-"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sns:Subscribe", Resource = aws_sns_topic.t[count.index].arn }]
  })
}
