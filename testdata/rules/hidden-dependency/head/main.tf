locals {
  team = "billing"
}

resource "aws_iam_group" "team" {
  name = "${local.team}-admins"
}

resource "aws_iam_group_policy_attachment" "billing" {
  group      = "billing-admins"
  policy_arn = "arn:aws:iam::aws:policy/job-function/Billing"
}
