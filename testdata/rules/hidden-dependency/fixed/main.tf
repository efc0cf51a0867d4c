locals {
  team = "billing"
}

resource "aws_iam_group" "team" {
  name = "${local.team}-admins"
}

resource "aws_iam_group_policy_attachment" "billing" {
  group      = aws_iam_group.team.name
  policy_arn = "arn:aws:iam::aws:policy/job-function/Billing"
}
