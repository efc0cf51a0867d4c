locals {
  team = "billing"
}

resource "aws_iam_group" "team" {
  name = "${local.team}-admins"
}

resource "aws_sns_topic" "team" {
  name         = "billing-admins"
  display_name = "billing-admins"
}

resource "aws_iam_group_policy_attachment" "billing" {
  group      = "billing-admins"
  policy_arn = "arn:aws:iam::aws:policy/job-function/Billing"
  depends_on = [aws_iam_group.team]
}

resource "aws_security_group" "auditors" {
  name = "auditors"
}

resource "aws_iam_group_policy_attachment" "audit" {
  group      = "auditors"
  policy_arn = "arn:aws:iam::aws:policy/SecurityAudit"
}
