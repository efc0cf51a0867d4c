provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
}

resource "aws_vpc" "main" {
  cidr_block = "10.9.0.0/16"
}

resource "aws_security_group" "app" {
  name   = "app"
  vpc_id = aws_vpc.main.id
}

resource "aws_ec2_managed_prefix_list" "site" {
  for_each       = toset(["office", "partner"])
  name           = each.key
  address_family = "IPv4"
  max_entries    = 1
}

resource "aws_cloudwatch_event_rule" "nightly" {
  name                = "nightly"
  schedule_expression = "rate(1 day)"
}

resource "aws_sns_topic" "job" {
  for_each = toset(["backup", "report", "audit"])
  name     = each.key
}

resource "aws_iam_user" "ci" {
  name = "ci"
}

resource "aws_iam_group" "team" {
  for_each = toset(["readers", "admins"])
  name     = each.key
}

resource "aws_ecr_repository" "image" {
  for_each = toset(["api", "legacy/api"])
  name     = each.key
}

resource "aws_security_group_rule" "partner" {
  security_group_id = aws_security_group.app.id
  type              = "egress"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443
  prefix_list_ids   = [aws_ec2_managed_prefix_list.site["partner"].id]
}

resource "aws_cloudwatch_event_target" "report" {
  rule = aws_cloudwatch_event_rule.nightly.name
  arn  = aws_sns_topic.job["report"].arn
}

resource "aws_cloudwatch_event_target" "audit" {
  rule = aws_cloudwatch_event_rule.nightly.name
  arn  = aws_sns_topic.job["audit"].arn
}

resource "aws_iam_user_group_membership" "admins" {
  user   = aws_iam_user.ci.name
  groups = [aws_iam_group.team["admins"].name]
}

resource "aws_ecr_lifecycle_policy" "current" {
  repository = aws_ecr_repository.image["api"].name
  policy = jsonencode({ rules = [{
    rulePriority = 1
    selection    = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = 10 }
    action       = { type = "expire" }
  }] })
}

resource "aws_vpc" "analytics" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "analytics" }
}
